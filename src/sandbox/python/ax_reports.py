"""Tells the host what unittest and pytest found, from their own records."""

import sys
import unittest

from ax_platform import ask


def record(file, names, status, message=""):
    ask("test", file=str(file), names=list(names), status=status, message=message)


def identify(test):
    """The file of a unittest case, and its names within that file."""
    kind = type(test)
    if kind.__module__ == "unittest.loader":
        return test._testMethodName.replace(".", "/") + ".py", []
    if not isinstance(test, unittest.TestCase):
        return "", [str(test)]
    file = getattr(sys.modules.get(kind.__module__), "__file__", "")
    return file, [kind.__qualname__, test._testMethodName]


def report_unittest(is_filtered):
    run = unittest.TextTestRunner.run

    def leaves(test):
        return [leaf for part in test for leaf in leaves(part)] if isinstance(test, unittest.TestSuite) else [test]

    def run_and_report(runner, suite):
        tests = leaves(suite)
        started = []
        make_result = runner._makeResult

        def make_watched_result():
            result = make_result()
            start_test = result.startTest
            result.startTest = lambda test: (started.append(test), start_test(test))
            return result

        runner._makeResult = make_watched_result
        ask("tests-started", runner="unittest")
        result = run(runner, suite)
        outcomes = {id(test): (test, "skipped", "") for test in tests}
        outcomes.update({id(test): (test, "passed", "") for test in started})
        skipped = [test for test, _ in result.skipped + result.expectedFailures if not hasattr(test, "test_case")]
        outcomes.update({id(test): (test, "skipped", "") for test in skipped})
        surprises = [(test, "It was expected to fail, but it passed.") for test in result.unexpectedSuccesses]
        for test, message in reversed(result.failures + result.errors + surprises):
            case = getattr(test, "test_case", test)
            outcomes[id(case)] = (case, "failed", message)
        for test, status, message in outcomes.values():
            record(*identify(test), status, message)
        ask("tests-ended", complete=not result.shouldStop, filtered=is_filtered)
        return result

    unittest.TextTestRunner.run = run_and_report


class PytestReporter:
    def __init__(self):
        self.results = {}
        self.deselected = False
        self.finished = 0

    def pytest_sessionstart(self):
        ask("tests-started", runner="pytest")

    def pytest_deselected(self, items):
        self.deselected = self.deselected or bool(items)

    def pytest_collectreport(self, report):
        if not report.passed:
            self.pytest_runtest_logreport(report)

    def pytest_runtest_logreport(self, report):
        """Set-up, subtests, the call and tear-down each report. The first failure stands."""
        is_known_failure = self.results.get(report.nodeid, ("",))[0] == "failed"
        if not is_known_failure and (report.when == "call" or not report.passed):
            self.results[report.nodeid] = (report.outcome, report.longreprtext if report.failed else "")

    def pytest_runtest_logfinish(self):
        self.finished += 1

    def pytest_sessionfinish(self, session, exitstatus):
        config = session.config
        for nodeid, (status, message) in self.results.items():
            path, bracket, parameters = nodeid.partition("[")
            file, *names = path.split("::")
            if names:
                names[-1] += bracket + parameters
            record(config.rootpath / (file if names else nodeid), names, status, message)
        named = config.args_source == config.ArgsSource.ARGS and config.args != ["."]
        ignored = config.option.ignore or config.option.ignore_glob
        complete = exitstatus in (0, 1, 5) and self.finished == session.testscollected
        ask("tests-ended", complete=complete, filtered=bool(named or ignored or self.deselected))


def report_pytest():
    import _pytest.config

    prepare = _pytest.config._prepareconfig

    def prepare_reporting(args=None, plugins=None, **options):
        # Nothing is left in the folder but what the tests write.
        usual = ["--capture=sys", "--tb=short", "--no-header", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
        args = sys.argv[1:] if args is None else args
        return prepare([*usual, *args], [*(plugins or []), PytestReporter()], **options)

    _pytest.config._prepareconfig = prepare_reporting
