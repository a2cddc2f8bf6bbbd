"""Made-up texts, small and regular enough that a class can see why the vectors come out so."""

import random
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

_SENTENCES = 3000


class Patterns(NamedTuple):
    """Each person is a sex, a rank and an age, and all three show in the words around them."""

    couples: Sequence[tuple[str, str]]  # Old and young royals, then old and young commoners.
    sexes: Sequence[Mapping[str, str]]
    ages: Sequence[str]
    ranks: Sequence[Mapping[str, str]]
    about_people: Sequence[str]
    families: Mapping[str, Sequence[str]]
    about_things: Sequence[str]


ENGLISH = Patterns(
    [("king", "queen"), ("prince", "princess"), ("man", "woman"), ("boy", "girl")],
    [{"he": "he", "his": "his"}, {"he": "she", "his": "her"}],
    ["old", "young"],
    [
        {"rules": "rules", "crown": "crown", "castle": "castle"},
        {"rules": "sweeps", "crown": "hat", "castle": "cottage"},
    ],
    [
        "the {old} {who} wears {his} {crown}",
        "the {old} {who} {rules} {his} {castle}",
        "{he} is the {old} {who}",
        "the {who} says {he} {rules} the {castle}",
    ],
    {
        "animal": ["cat", "dog", "horse", "goat", "fox"],
        "food": ["bread", "cheese", "apples", "carrots", "fish"],
        "colour": ["red", "green", "blue", "yellow"],
        "vehicle": ["boat", "cart", "wagon", "train"],
        "day": ["monday", "tuesday", "friday", "sunday"],
    },
    [
        "a hungry {animal} eats fresh {food}",
        "a {animal} sleeps",
        "we bake {food} on {day}",
        "a {colour} {vehicle} leaves on {day}",
    ],
)
# With spaces, so that the words do not depend on a segmenter's dictionary.
CHINESE = Patterns(
    [("国王", "女王"), ("王子", "公主"), ("男人", "女人"), ("男孩", "女孩")],
    [{"he": "他"}, {"he": "她"}],
    ["年老", "年轻"],
    [
        {"rules": "统治", "crown": "王冠", "castle": "王国"},
        {"rules": "打扫", "crown": "草帽", "castle": "院子"},
    ],
    [
        "{old} 的 {who} 戴上 {he} 的 {crown}",
        "{old} 的 {who} {rules} {he} 的 {castle}",
        "{he} 是 {old} 的 {who}",
        "{who} 说 {he} {rules} {castle}",
    ],
    {
        "animal": ["猫", "狗", "兔子", "山羊", "狐狸"],
        "food": ["米饭", "面条", "饺子", "馒头", "豆腐"],
        "colour": ["红色", "绿色", "蓝色", "黄色"],
        "vehicle": ["小船", "马车", "汽车", "火车"],
        "day": ["周一", "周二", "周五", "周日"],
    },
    [
        "这 只 {animal} 喜欢 吃 {food}",
        "这 只 {animal} 正在 睡觉",
        "我们 {day} 做 {food}",
        "{colour} {vehicle} {day} 出发",
    ],
)


def made_up_text(patterns: Patterns) -> str:
    # Only random() is promised to stay the same in every version of Python.
    chance = random.Random(1).random

    def pick(options: Sequence[Any]) -> Any:
        return options[int(chance() * len(options))]

    people = [
        {"who": who, "old": patterns.ages[number % 2], **sex, **patterns.ranks[number // 2]}
        for number, couple in enumerate(patterns.couples)
        for who, sex in zip(couple, patterns.sexes, strict=True)
    ]
    return "\n".join(
        pick(patterns.about_things).format(
            **{name: pick(words) for name, words in patterns.families.items()}
        )
        if number % 2
        else pick(patterns.about_people).format(**pick(people))
        for number in range(_SENTENCES)
    )
