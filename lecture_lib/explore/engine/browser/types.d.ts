// What the kernel or a recording sends. Lengths are in points, from the picture's top left.

export type Values = Record<string, any>;
export type Point = [number, number];
/** Left, top, right and bottom. */
export type Box = [number, number, number, number];

export interface Control {
  name: string;
  kind: "slider" | "menu" | "checkbox" | "text" | "held" | "other";
  label: string;
  shown: boolean;
  disabled: boolean;
  /** Whether it reports while it moves, or only when it is let go. */
  eager: boolean;
  /** With a base, a slider's ends and step are powers of it. */
  base: number;
  low: number;
  high: number;
  step: number;
  whole: boolean;
  smooth: boolean;
  form: string;
  /** Milliseconds between the steps of a slider that plays. */
  interval: number;
  options: string[];
  wide: boolean;
  /** In a recording, the values that a menu or a text box offers. */
  recorded?: any[];
}

export interface Ruler {
  control: string;
  ends: Point;
  log: boolean;
}

export interface Handle {
  name: string;
  hint: string;
  on: "drag" | "click" | "hover";
  /** Its axes. A handle in the readout has none. */
  area?: Box;
  grip?: Box;
  x?: Ruler;
  y?: Ruler;
  spots?: Box[];
  boxed?: boolean;
  sets?: Values[];
}

export interface Layers {
  width: number;
  height: number;
  folds: number[];
  style: string;
  still: string;
}

export interface Page {
  alt: string;
  controls: Control[];
  buttons: string[];
  picture: Layers | null;
  lines: number;
}

export interface Frame {
  values: Values;
  svg: string;
  html: string;
  offers: string[];
  unused: string[];
  handles: Handle[];
  /** From a kernel: the view and the request that it answers. */
  view?: string | null;
  turn?: number | null;
  /** Whether frames like this one are quick enough to be drawn ahead. */
  quick?: boolean;
  /** In a recording: what each button sets. */
  goes?: Record<string, Values>;
}

/** Where frames come from. */
export interface Source {
  /** A passing move, such as a hover, is not worth moving other controls for. */
  move(changes: Values, passing?: boolean): void;
  press(label: string): void;
  /** Missing where there is no kernel to follow a path. */
  trace?(name: string, path: Point[], gesture: number): void;
  /** Fetch the frames that are within reach of the hand. */
  ahead(): void;
}

/** What controls and handles may ask of their view. */
export interface Hand {
  values: Values;
  controls: Map<string, Control>;
  source: Source;
  behind: boolean;
  move(changes: Values, passing?: boolean): void;
  take(reach: (() => Values[]) | null): void;
  say(words: string): void;
}

export interface Model {
  get(name: string): any;
  on(event: string, listener: (...rest: any[]) => void): void;
  send(message: object): void;
  widget_manager?: any;
}
