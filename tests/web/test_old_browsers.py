"""The TVs of 2019 run Chromium 63, and the page keeps to what that has."""

import re
from importlib.resources import files

import esprima
import pytest

PAGE = {file.name: file for file in (files("pf_tracker.web") / "page").iterdir()}
NEWER_NAMES = {
    *("flat", "flatMap", "at", "findLast", "findLastIndex", "toSorted", "toReversed", "fromEntries", "hasOwn"),
    *("replaceAll", "matchAll", "trimStart", "trimEnd", "allSettled", "replaceChildren", "toggleAttribute"),
    *("AbortController", "AbortSignal", "ResizeObserver", "globalThis", "structuredClone", "queueMicrotask"),
    "randomUUID",
}
NEWER_STYLES = (
    r"(?<![-\w])(?:min|max|clamp|color-mix|env)\(",
    r"(?<![-\w])(?:(?:row-|column-)?gap|inset|aspect-ratio|mask-image|(?:margin|padding)-(?:inline|block)[-\w]*):",
    r":(?:is|where|has)\(|:focus-visible|@container|@layer|\d[dsl]v[hw]\b|\banywhere\b|overflow: \w+ \w+",
    r"display: flex[^}]*grid-gap|grid-gap[^}]*display: flex",
)


def too_new_in_script(source):
    """This parser is of 2018, and so refuses the syntax that came later."""
    try:
        tokens = esprima.parseScript(source, tokens=True).tokens
    except esprima.Error as error:
        return [str(error)]
    return [token.value for token in tokens if token.value in NEWER_NAMES]


def too_new_in_styles(source):
    return re.findall("|".join(NEWER_STYLES), source)


@pytest.mark.parametrize("name", sorted(name for name in PAGE if name.endswith((".js", ".css"))))
def test_the_page_uses_nothing_newer(name):
    too_new = too_new_in_script if name.endswith(".js") else too_new_in_styles
    assert too_new(PAGE[name].read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    "source", ["a?.b", "a ?? b", "a ||= b", "try {} catch {}", "`${a.flat()}`", "class A { b = 1 }"]
)
def test_newer_script_is_noticed(source):
    assert too_new_in_script(source)


@pytest.mark.parametrize("rule", ["width: max(1px, 1em)", "gap: 1em", "display: flex; grid-gap: 1em", "height: 9dvh"])
def test_newer_styles_are_noticed(rule):
    assert too_new_in_styles(f"p {{ {rule} }}")
