"""One module for each family, in the order of `weights.FAMILIES`.

Each has `DEFAULTS`, its measures' names with the weights that serve until training knows better, and
`measure(scene, out)`, which fills a zeroed measures × candidates array. A measure left at 0 knows nothing
of the course, and adds nothing to its score; evidence against a course is negative.
"""

from recommender.engine.signals import fit, fresh, next, popular, together, topic

SIGNALS = (topic, together, next, popular, fresh, fit)
