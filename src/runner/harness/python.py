"""Runs a Python test command for `test-insight run`, and keeps its records and its coverage.

python python.py (-m MODULE | SCRIPT) [ARGUMENT ...]
"""

import sys

# As Python itself would for that command. It comes first, so that this file's folder hides no module.
del sys.path[0]

import contextlib
import importlib
import importlib.util
import json
import os
import platform
import re
import runpy
import traceback
import unittest

SETTINGS = json.loads(os.environ.pop("TEST_INSIGHT_RUN"))
START_DIR = os.getcwd()
reading = {"records": []}


def scratch(name):
    return os.path.join(SETTINGS["scratch"], name)


def is_installed(module):
    return importlib.util.find_spec(module) is not None


def record(test, status, error=None):
    # A module that failed to load and a failed setUpClass are reported as stand-ins for tests.
    is_stand_in = not isinstance(test, unittest.TestCase) or type(test).__module__ == "unittest.loader"
    module = getattr(sys.modules.get(type(test).__module__), "__file__", None)
    entry = {"name": test.id(), "status": status, "isError": is_stand_in}
    if is_stand_in:
        entry["name"] = re.sub(r"^unittest\.loader\.\w+\.", "", test.id())
        entry["classname"] = re.sub(r"^.*\((.*)\)$", r"\1", entry["name"])
    elif module:
        entry["file"] = os.path.join(START_DIR, module)
    if error:
        kind, value, trace = error
        lines = "".join(traceback.format_exception_only(kind, value)).strip().splitlines()
        entry["message"] = lines[-1 if is_stand_in else 0]
        # Django's parallel runner may hand over an error without its traceback.
        entry["details"] = "".join(traceback.format_exception(kind, value, trace))[-4000:]
    reading["records"].append(entry)


def record_unittest_results():
    running = []

    def after(name, note):
        original = getattr(unittest.TestResult, name)

        def method(self, test, *args):
            # A test may run tests of its own, against another result.
            if not running or running[0] is self:
                note(self, test, *args)
            return original(self, test, *args)

        setattr(unittest.TestResult, name, method)

    after("startTest", lambda result, test: running.append(result))
    after("stopTest", lambda result, test: running.clear())
    after("addSuccess", lambda _, test: record(test, "passed"))
    after("addFailure", lambda _, test, error: record(test, "failed", error))
    after("addError", lambda _, test, error: record(test, "failed", error))
    after("addSubTest", lambda _, test, subtest, error: error and record(test, "failed", error))
    after("addSkip", lambda _, test, reason: record(getattr(test, "test_case", test), "skipped"))
    after("addExpectedFailure", lambda _, test, error: record(test, "skipped"))
    after("addUnexpectedSuccess", lambda _, test: record(test, "failed"))


def lacks(package):
    cure = "Add it with `python -m pip install %s`." % package
    reading["noCoverage"] = "%s needs a package to collect coverage. %s" % (SETTINGS["runner"], cure)


def has_pytest_cov():
    is_loaded = SETTINGS["runner"] == "pytest" and not os.environ.get("PYTEST_DISABLE_PLUGIN_AUTOLOAD")
    return is_loaded and is_installed("pytest_cov")


def write_report():
    import coverage

    # With several source folders, files of one name would overwrite each other in the report.
    reporter = coverage.Coverage(data_file=scratch(".coverage"), source=[START_DIR], branch=True)
    reporter.load()
    # A config with `parallel` leaves the data in a file of another name.
    reporter.combine([SETTINGS["scratch"]])
    files = [os.path.join(START_DIR, name) for name in SETTINGS["measured"] if name != "*"]
    try:
        reporter.xml_report(morfs=files or None, outfile=scratch("coverage.xml"), ignore_errors=True)
    except coverage.CoverageException:
        pass  # There is no data, which the missing file tells.


@contextlib.contextmanager
def measuring():
    """Gives the flags for the runner. pytest-cov is preferred, as it follows pytest-xdist's workers."""
    is_possible = is_installed("coverage")
    if SETTINGS["measured"] and not is_possible:
        lacks("coverage")
    if not (SETTINGS["measured"] and is_possible):
        yield ["--no-cov"] if has_pytest_cov() else []
        return

    import coverage

    os.environ["COVERAGE_FILE"] = scratch(".coverage")
    folders = sorted({os.path.dirname(os.path.join(START_DIR, name)) for name in SETTINGS["measured"]})
    if has_pytest_cov():
        # Many projects turn every warning into an error.
        quiet = ["-W", "ignore::coverage.exceptions.CoverageWarning"] if is_installed("coverage.exceptions") else []
        yield [*("--cov=" + folder for folder in folders), "--cov-branch", "--cov-report=", "--cov-fail-under=0", *quiet]
    else:
        measurer = coverage.Coverage(data_file=scratch(".coverage"), source=folders, branch=True)
        measurer.start()
        yield []
        measurer.stop()
        measurer.save()
    if "xdist.dsession" in sys.modules and not has_pytest_cov():
        lacks("pytest-cov")
    else:
        write_report()


def run_program(as_module):
    """Gives the exit code."""
    try:
        if as_module:
            runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
        else:
            runpy.run_path(sys.argv[0], run_name="__main__")
    except SystemExit as ending:
        return ending.code


def main(arguments):
    runner = SETTINGS["runner"]
    as_module = arguments[0] == "-m"
    sys.path.insert(0, START_DIR if as_module else os.path.dirname(os.path.abspath(arguments[0])))
    if not is_installed(runner):
        cure = "Activate the project's environment, or run `python -m pip install %s`." % runner
        reading["blocked"] = "%s is not installed for this Python. %s" % (runner, cure)
        return 127
    reading["version"] = getattr(importlib.import_module(runner), "__version__", platform.python_version())
    if runner != "pytest":
        record_unittest_results()
    with measuring() as flags:
        sys.argv = [arguments[as_module], *flags, *arguments[as_module + 1 :]]
        return run_program(as_module)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    finally:
        with open(scratch("results.json"), "w") as results:
            json.dump(reading, results)
