"""Keeping what is shown on a projector fit for a classroom."""

import re
from collections.abc import Iterable

from lecture_lib._checks import as_texts

_ANYWHERE = "fuck shit bitch cunt nigg whore slut porn masturbat orgasm motherf"
_AT_START = """
    sex erotic rapist molest pedophil paedophil incest genital penis vagina prostitut bastard
    asshole dumbass jackass retard fagg piss damn goddam crap wank douch hitler suicid
    nude nudit naked breast boob horny pimp hooker terroris behead tortur lynch negro
    white.trash
"""
_WHOLE = """
    ass asses arse dick dicks cock cocks tit tits fag fags rape raped rapes raping hoe hoes pussy
    wtf stfu fml lmfao lmao cum anal dyke homo queer nazi nazis nazism
    jap japs chinaman chinamen coon coons darky darkie darkies dago dagos wop wops kike kikes spic
    spics gook gooks wetback wetbacks injun injuns redskin redskins squaw squaws mulatto mulattoes
    coolie coolies pickaninny halfbreed half.breed yid yids paki pakis tranny
"""
_MASKED_WORD = r"\w\*+\w|\b\w\*{2,}"
_UNFIT = re.compile(
    "|".join(
        [
            *_ANYWHERE.split(),
            rf"\b(?:{'|'.join(_AT_START.split())})",
            rf"\b(?:{'|'.join(_WHOLE.split())})\b",
            _MASKED_WORD,
        ]
    ),
    re.IGNORECASE,
)


def screened(texts: Iterable[str]) -> list[str]:
    """The texts, with each one that has swearing, slurs or explicit words replaced by ``""``.

    Explorers do not list empty texts, so pass them this for display while models see everything.
    It is a word list: it hides some harmless texts and cannot catch every offensive one.

    >>> screened(["A classic.", "What a load of crap."])
    ['A classic.', '']
    """
    return ["" if _UNFIT.search(text) else text for text in as_texts(texts, "texts")]
