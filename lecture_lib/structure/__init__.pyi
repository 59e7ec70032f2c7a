from .trellis import log_partition as log_partition
from .trellis import marginals as marginals
from .trellis import path_score as path_score
from .trellis import viterbi as viterbi
from .trellis import viterbi_batch as viterbi_batch
from .window_tagger import WindowTagger as WindowTagger
