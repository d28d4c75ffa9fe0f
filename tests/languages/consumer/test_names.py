"""A pytest module that imports types whose names start with `Test`. None may be collected."""

from ecosystem_contract.payloads import report
from ecosystem_contract.types import (
    TestId,
    TestKind,
    TestLog,
    TestPoint,
    TestReport,
    TestResult,
    TestResult_Passed,
)


def test_the_types_work_as_usual() -> None:
    log: TestLog = ["ok"]
    value = TestReport(TestId(1), TestKind.Unit, TestResult_Passed(2), TestPoint(3, 4), log)
    assert report.decode(report.encode(value)) == value
    assert isinstance(value.result, TestResult) and list(TestKind) == [TestKind.Unit]
