"""Scripts that look at the slide on show."""

SETTLED = """() => [...document.querySelectorAll('.present [data-explorer]')].every(
    place => place.dataset.from) && !document.querySelector('.present [aria-busy=true]')"""

# What is cut off, and what is too small for the back of a room: lettering under 15 pixels, or a
# picture at less than 0.85 of its size in a notebook.
FAULTS = """() => {
    const slide = Reveal.getCurrentSlide(), found = [];
    const name = node => node.textContent.trim().slice(0, 40);
    for (const node of slide.querySelectorAll('.lecture-slide *')) {
        if (node.closest('.lecture-sheet, math *, .lecture-line') || !node.offsetWidth) continue;
        const style = getComputedStyle(node);
        const over = Math.max(
            node.scrollWidth - node.clientWidth, node.scrollHeight - node.clientHeight);
        if (/auto|scroll/.test(style.overflow) && over > 4) found.push(`cut off: ${name(node)}`);
        const hasWords = [...node.childNodes].some(n => n.nodeType === 3 && n.data.trim());
        const size = parseFloat(style.fontSize) * Reveal.getScale();
        if (hasWords && size < 15 && !node.closest('sub, sup, button'))
            found.push(`small: ${name(node)}`);
        const full = parseFloat(node.style.getPropertyValue('--lecture-full') ||
            node.style.getPropertyValue('--width'));
        if (node.offsetWidth < 0.85 * full) found.push('a small picture');
        if (node.matches('.lecture-problem')) found.push(node.textContent);
    }
    return found;
}"""
