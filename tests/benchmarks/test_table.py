from benchmarks.table import table


def test_ratios_are_worked_out_and_a_stage_that_did_not_run_is_a_dash():
    lines = table({"small": {"plain": 3.0, "fresh": 1.5}, "large": {}}).splitlines()
    row = next(line for line in lines if "Plain recipe ÷ fresh list" in line)
    assert [cell.strip() for cell in row.split("|")[2:4]] == ["2.0×", "-"]
