"""The languages that the app speaks, and which of them a user would like."""

import os
import re
from collections.abc import Iterable

ENGLISH, CHINESE = "en", "zh_CN"
LANGUAGES = {ENGLISH: "English", CHINESE: "简体中文"}  # Each as its own readers write it.

_TRADITIONAL = {"hant", "tw", "hk", "mo"}


def wishes_in_environment() -> list[str]:
    """Best first, from the variables that gettext reads."""
    values = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return next((value.split(":") for value in values if value), [])


def best_language(wishes: Iterable[str]) -> str:
    """The first that the app speaks, of names such as zh_CN.UTF-8 and zh-Hans-SG."""
    for wish in wishes:
        language, *details = re.split(r"[-_.@]", wish.lower())
        if language == "zh" and "hans" not in details and _TRADITIONAL & set(details):
            continue
        for known in LANGUAGES:
            if known.partition("_")[0] == language:
                return known
    return ENGLISH
