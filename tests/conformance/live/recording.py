"""What a real agent loads from a case's tree."""

import functools

from .. import case_format
from . import sandbox, scratch
from .drivers import DRIVERS
from .install import LiveError, installed_version


def record(installed, case):
    """The case, with the agent's version and load. If the agent would not run, `expect` holds only an `error`."""
    agent = case["agent"]
    with scratch.built(case) as (root, cwd, home):
        try:
            request = _capture(installed, case, root, cwd, home)
        except LiveError as error:
            expect = {"error": str(error)}
        else:
            driver = DRIVERS[agent]
            scoped = driver.scoped(request) if hasattr(driver, "scoped") else ()
            skills = _own_skills(installed, agent, request, root)
            expect = case_format.normalise(case, root, driver.blocks(request), skills, scoped=scoped)
            if "plugins" in case:
                own = [each for each in driver.subagents(request) if each not in _builtin_subagents(installed, agent)]
                expect |= case_format.extensions(case, root, own, *driver.run(request))
    return case | {"version": installed_version(installed, agent), "expect": expect}


def _capture(installed, case, root, cwd, home):
    capture = functools.partial(sandbox.capture, installed, case["agent"], cwd, home, case.get("touch", []))
    if "plugins" not in case:
        return capture()
    plugins = [f"{root}/{folder}" for folder in case["plugins"]]
    try:
        return capture(plugins=plugins, run=case.get("run"))
    except LiveError as error:
        if "run" not in case or "sent no model request" not in str(error):
            raise
        return capture(plugins=plugins, run=None)  # A call that is refused sends nothing, not even the listings.


@functools.cache
def _in_empty_folder(installed, agent):
    with scratch.built({"tree": {}, "cwd": "repo", "home": "home"}) as (_, cwd, home):
        return sandbox.capture(installed, agent, cwd, home)


def _builtin_subagents(installed, agent):
    return DRIVERS[agent].subagents(_in_empty_folder(installed, agent))


@functools.cache
def builtin_skills(installed, agent):
    """What the agent lists in an empty folder. Raises LiveError if it does not run even there."""
    request = _in_empty_folder(installed, agent)
    return {(name, description) for name, description, _ in DRIVERS[agent].skills(request)}


def _own_skills(installed, agent, request, root):
    def is_own(name, description, path):
        if path is None:
            # Over the listing's budget, a built-in skill can lose its description too.
            return not any(
                name == known and description in (text, "") for known, text in builtin_skills(installed, agent)
            )
        return path.startswith(root) and "/skills/.system/" not in path

    return [skill[:2] for skill in DRIVERS[agent].skills(request) if is_own(*skill)]
