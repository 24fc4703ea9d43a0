"""Random choices, and the words that are chosen from."""

import random
import string

NAMES = "Alice|Bob|Carol|Dave|Eve|Frank|Grace|Heidi|Ivan|Judy|Mia|Noah|Omar|Pam|Raj|Sue|Tom|Zoe"
THINGS = "cat|dog|apple|pear|red|blue|lion|fish|bird|plum|kiwi|cow|fox|owl|milk|tea|oak|elm"
CITIES = "Paris|Rome|Oslo|Lima|Cairo|Tokyo|Delhi|Boston|Denver|Miami|Perth|Bonn|Lyon|Quito"
_PROSE = (
    "the|the|the|of|of|a|a|is|is|to|in|and|we|that|each|for|this|with|as|by|it|can|be|when|are|"
    "value|time|number|first|next|case|order|result|step|example|method|size|element|operation|"
    "algorithm|structure|program|data|shown|below|follows|requires|consider|therefore|constant|"
    "linear|every|between|returns|given|simple|section|problem|called|however|cost|memory|system"
)
_SYMBOLS = "v|x|n|a|u|k"


class Dice(random.Random):
    """A seeded source of choices. Lists of words are written as `a|b|c`."""

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def word(self, options: str) -> str:
        return self.choice(options.split("|"))

    def words(self, options: str, count: int) -> list[str]:
        """Distinct words, as far as there are enough."""
        pool = options.split("|")
        self.shuffle(pool)
        return [pool[index % len(pool)] for index in range(count)]

    def prose(self, count: int) -> str:
        return " ".join(self.choices(_PROSE.split("|"), k=count)).capitalize()

    def values(self, count: int, *, wordy: bool = True) -> list[str]:
        """The contents of `count` cells or nodes, all of one sort."""
        sort = self.choices(range(7), [5, 3, 2, 3, 1, 0.6, 1.3 * wordy])[0]
        if sort < 2:
            return [str(number) for number in self.sample(range(max(count, (99, 10)[sort])), count)]
        if sort == 2:
            first = self.randint(0, 1)
            return [str(first + index) for index in range(count)]
        if sort == 3:
            letters = self.choice([string.ascii_uppercase] * 2 + [string.ascii_lowercase])
            return [letters[index % 26] for index in range(count)]
        if sort == 4:
            symbol = self.word(_SYMBOLS)
            return [f"{symbol}{index + 1}" for index in range(count)]
        return [""] * count if sort == 5 else self.words(self.choice([NAMES, THINGS]), count)

    def offset(self, reach: float) -> complex:
        return complex(self.uniform(-reach, reach), self.uniform(-reach, reach))
