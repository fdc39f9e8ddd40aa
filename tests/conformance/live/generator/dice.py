"""Random choices, in the words that the generator needs."""

import random


class Dice(random.Random):
    def chance(self, probability):
        return self.random() < probability

    def weighted(self, weights):
        return self.choices(list(weights), list(weights.values()))[0]

    def mostly(self, usual, *others, odds=0.8):
        return usual if self.chance(odds) else self.choice(others)

    def some(self, options, least, most):
        return self.sample(options, min(len(options), self.randint(least, most)))

    def times(self, least, most):
        return range(self.randint(least, most))
