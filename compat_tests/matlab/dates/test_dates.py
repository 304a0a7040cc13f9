"""Datetimes, durations and timetables. The values follow MATLAB's documentation, and are worked out by hand."""

import datetime as python_dates
import time

import numpy as np
import pytest

from compat_tests.worked import check_example
from nntoolbox import NNToolboxError, NNToolboxWarning
from nntoolbox import matlab as m
from nntoolbox.porting import run_text

T = "t = datetime(2024, 2, 29, 15, 4, 5.25);"
TT = "when = datetime(2024, 1, 1) + hours([0; 12; 48; 60]); x = [1; 3; NaN; 8]; TT = timetable(when, x);"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("a = string(datetime(2020, 1, 31:32))", '["31-Jan-2020", "01-Feb-2020"]'),
        ("a = char(datetime([2020 13 1 25 0 0]))", "'02-Jan-2021 01:00:00'"),
        ("a = second(datetime(2020, 1, 1, 0, 0, 1, 250))", "1.25"),
        ("a = datevec(datetime({'2021-03-04 05:06:07.5'; '2021-03-05'}))", "[2021 3 4 5 6 7.5; 2021 3 5 0 0 0]"),
        ("a = datevec(datetime(\"2018/1/2 0:15\"))", "[2018 1 2 0 15 0]"),
        ("a = yyyymmdd(datetime({'01/02/2020', '13/02/2020'}))", "[20200201 20200213]"),
        ("a = yyyymmdd(datetime({'01/02/2020', '01/13/2020'}))", "[20200102 20200113]"),
        ("a = yyyymmdd([datetime('2020年3月4日') datetime('March 5, 2020') datetime('6-mar-2020')])",
         "20200304:20200306"),
        ("a = datevec(datetime('2020030412', 'InputFormat', 'yyyyMMddHH'))", "[2020 3 4 12 0 0]"),
        ("a = hour(datetime({'1.2.20 12:00 AM', '1.2.20 1:00 pm'}, 'InputFormat', 'd.M.yy h:mm a'))", "[0 13]"),
        ("a = year(datetime('1/2/60', 'InputFormat', 'd/M/yy', 'PivotYear', 1900))", "1960"),
        ("a = yyyymmdd(datetime('2020-060', 'InputFormat', 'uuuu-DDD'))", "20200229"),
        ("a = char(datetime('03.2020', 'InputFormat', 'MM.yyyy', 'Format', 'preserveinput'))", "'03.2020'"),
        ("a = month(datetime('01/02/2020', 'Format', 'dd/MM/yyyy'))", "2"),
        ("a = isnat(datetime([\"2020-01-01\", \"\", missing]))", "[false true true]"),
        ("a = day(datetime(categorical({'2020-01-05'})))", "5"),
        ("a = datevec(datetime(43831 + 1/24, 'ConvertFrom', 'excel'))", "[2020 1 1 1 0 0]"),
        ("a = yyyymmdd(datetime([1 61], 'ConvertFrom', 'excel'))", "[19000101 19000301]"),
        ("a = hour(datetime(737791 + (0:23) / 24, 'ConvertFrom', 'datenum'))", "0:23"),
        ("a = datevec(datetime(1e9, 'ConvertFrom', 'posixtime'))", "[2001 9 9 1 46 40]"),
        ("a = day(datetime(20200304, 'ConvertFrom', 'yyyymmdd'))", "4"),
        ("a = minute(datetime(12e4, 'ConvertFrom', 'epochtime', 'Epoch', '2000-01-01', 'TicksPerSecond', 1e3))", "2"),
        ("t = datetime(2000, 1, 1, 12, 0, 0); a = [posixtime(t) exceltime(t) exceltime(t, '1904') juliandate(t) "
         "convertTo(t, 'modifiedjuliandate') datenum(t)]", "[946728000 36526.5 35064.5 2451545 51544.5 730486.5]"),
        ("a = exceltime(datetime(1900, [1 3], 1))", "[1 61]"),
        ("t = datetime(2020, [1 7], 1, 'TimeZone', 'UTC'); t.TimeZone = 'America/New_York'; a = hour(t)", "[19 20]"),
        ("t = datetime(2021, 3, 13, 12, 0, 0, 'TimeZone', 'America/New_York'); a = hour([t + caldays(1), t + days(1)])",
         "[12 13]"),
        ("a = hour(datetime('2020-01-01T08:00+08:00', 'InputFormat', 'uuuu-MM-dd''T''HH:mmXXX', 'TimeZone', 'UTC'))",
         "0"),
        (f"{T} t.Format = 'eee d MMMM yy, h:mm:ss.SS a QQQ'; a = char(t)", "'Thu 29 February 24, 3:04:05.25 PM Q1'"),
        (f"{T} a = [year(t) quarter(t) month(t) week(t) day(t) hour(t) minute(t) second(t)]",
         "[2024 1 2 9 29 15 4 5.25]"),
        (f"{T} a = [day(t, 'dayofyear') day(t, 'dayofweek') weekday(t) t.Month second(t, 'secondofday')]",
         "[60 5 5 2 54245.25]"),
        (f"{T} a = [month(t, 'name') day(t, 'shortname')]", "{'February', 'Thu'}"),
        ("a = week(datetime(2021, 1, [3 4]), 'iso-weekofyear')", "[53 1]"),
        (f"{T} [y, mo, d] = ymd(t); [h, mi, s] = hms(timeofday(t)); a = [y mo d h mi s]", "[2024 2 29 15 4 5.25]"),
        (f"{T} t.Year = 2023; t.Hour = 0; a = datevec(t)", "[2023 3 1 0 4 5.25]"),
        ("a = isweekend(datetime(2024, 3, 1:4))", "[false true true false]"),
        ("a = year([datenum(2020, 1, 1) NaN])", "[2020 NaN]"),
        (f"{T} a = yyyymmdd([dateshift(t, 'start', 'quarter') dateshift(t, 'end', 'year') "
         "dateshift(t, 'start', 'week') "
         "dateshift(t, 'end', 'day') dateshift(t, 'end', 'month', 'next') dateshift(t, 'start', 'day', 'nearest')])",
         "[20240101 20241231 20240225 20240301 20240331 20240301]"),
        (f"{T} a = day([dateshift(t, 'dayofweek', 'Monday') dateshift(t, 'dayofweek', 2, 'previous') "
         "dateshift(t, 'dayofweek', 'Thursday') dateshift(t, 'start', 'day', 1:2)])", "[4 26 29 1 2]"),
        ("a = day(datetime(2020, 1, 30):datetime(2020, 2, 2))", "[30 31 1 2]"),
        ("a = hour(datetime(2020, 1, 1):hours(9):datetime(2020, 1, 2))", "[0 9 18]"),
        ("a = day(datetime(2020, 1, 31):calmonths(1):datetime(2020, 4, 29))", "[31 29 31]"),
        ("a = minutes(hours(1):-minutes(25):0)", "[60 35 10]"),
        ("a = yyyymmdd(datetime(2020, 2, 29) + [calyears(1) calquarters(1) calweeks(1) -caldays(1)])",
         "[20210228 20200529 20200307 20200228]"),
        ("a = char(datetime(2020, 1, 3) - datetime(2020, 1, 1, 0, 30, 0))", "'47:30:00'"),
        ("a = day([1 + datetime(2020, 1, 1), datetime(2020, 1, 9) - 2, hours(48) + datetime(2020, 1, 1)])", "[2 7 3]"),
        ("t = datetime(2020, 1, 1:3); a = [t > '2020-01-01'; t == t(2); t ~= NaT]", "logical([0 1 1; 0 1 0; 1 1 1])"),
        ("t = datetime(2020, 1, 1:3); a = [isbetween(t, t(1), '2020-01-02'); isbetween(t, t(1), t(3), 'open')]",
         "logical([1 1 0; 0 1 0])"),
        ("t = NaT(1, 2); t(4) = '2020-01-05'; t(1) = []; a = day(t)", "[NaN NaN 5]"),
        ("t = []; for k = 1:2, t = [t; datetime(2020, k, 1)]; end, a = month(t)", "[1; 2]"),
        ("a = [isdatetime(NaT) isduration(NaT) isduration(days(1)) iscalendarduration(caldays(1))]",
         "logical([1 0 1 1])"),
        ("a = [hours(days(1.5)) seconds(milliseconds(1500)) days(years(1)) hours(3) / minutes(90)]",
         "[36 1.5 365.2425 2]"),
        ("a = minutes([2 * hours(1), hours(1) / 4, hours(1) .* [1 2], -hours(1), hours(1) - minutes(1)])",
         "[120 15 60 120 -60 59]"),
        ("a = [string(days(1)) string(hours(2.5)) string(seconds(-3)) string(duration(25, 3, 4))]",
         '["1 day", "2.5 hr", "-3 sec", "25:03:04"]'),
        ("a = char(duration(25, 3, 4.5, 'Format', 'dd:hh:mm:ss.S'))", "'01:01:03:04.5'"),
        ("a = minutes([duration('01:30:00') duration('01:30', 'InputFormat', 'mm:ss') duration('1:00:01:00') "
         "duration('01:30', 'InputFormat', 'hh:mm')])", "[90 1.5 1441 90]"),
        ("a = char(between(datetime(2020, 1, 31), datetime(2021, 3, 2, 1, 0, 0)))", "'1y 1mo 2d 1h 0m 0s'"),
        ("a = caldays(between(datetime(2020, 1, 1), datetime(2021, 1, 1), 'days'))", "366"),
        ("a = calmonths([caldiff(datetime(2020, [1 3 8], 1)) calendarDuration(1, 2, 3)])", "[2 5 14]"),
        ("a = datestr(datetime(2020, 3, 4, 17, 6, 0), 'yyyy-mm-dd HH:MM PM')", "'2020-03-04  5:06 PM'"),
        ("a = datestr(minutes(90), 'HH:MM')", "'01:30'"),
        ("a = datenum(hours(6))", "0.25"),
        ("a = datenum(datetime(2020, 3, 4), 'dd/mm/yyyy')", "737854"),
        ("a = deblank(evalc('disp(datetime(2020, 1, [1 NaN]))'))", "'   01-Jan-2020           NaT'"),
        (f"{TT} a = [size(TT) istimetable(TT) istable(TT) day(TT.when(3)) hour(TT.Properties.RowTimes(2))]",
         "[4 1 1 0 3 12]"),
        (f"{TT} a = TT{{timerange('2024-01-01 12:00', '2024-01-03 12:00'), 'x'}}", "[3; NaN]"),
        (f"{TT} a = TT.x(TT.when > when(3)) + TT{{when(2), 1}} + height(TT(timerange('2024-01-01', 'days'), :))", "13"),
        (f"{TT} a = height(TT(timerange(when(2), inf), :))", "3"),
        (f"{TT} TT(2, :) = []; TT = [TT; TT(1, :)]; a = day(TT.when)", "[1; 3; 3; 1]"),
        (f"{TT} U = timetable2table(TT); V = table2timetable(U); a = [U.Properties.VariableNames "
         "V.Properties.DimensionNames]",
         "{'when', 'x', 'when', 'Variables'}"),
        ("TT = array2timetable([1 2; 3 4], 'SampleRate', 4); a = seconds(TT.Time)", "[0; 0.25]"),
        ("TT = timetable([1; 2], 'TimeStep', calmonths(1), 'StartTime', datetime(2020, 1, 1)); a = month(TT.Time)",
         "[1; 2]"),
        (f"{TT} R = retime(TT, 'daily', 'mean'); a = [day(R.when) R.x]", "[1 2; 2 NaN; 3 8]"),
        (f"{TT} R = retime(TT, 'monthly', @numel); a = R.x", "4"),
        (f"{TT} R = retime(TT, 'daily', 'linear'); a = R.x", "[1; 4.25; 6.75; 9.25]"),
        (f"{TT} R = retime(TT, 'regular', 'previous', 'TimeStep', hours(30)); a = R.x", "[1; 3; 8]"),
        (f"{TT} R = retime(TT, when(2) + hours([0 1])); a = R.x", "[3; NaN]"),
    ],
)  # fmt: skip
def test_worked_examples(code, expected):
    check_example(code, expected)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("datetime('soon')", "'soon' is not a date"),
        ("datetime('2021-02-29')", "is not a date"),
        ("datetime('2020-01-01', 'yyyy-MM-dd')", "InputFormat"),
        ("datetime(737791)", "ConvertFrom"),
        ("datetime(2020, 1:2, 1:3)", "one size"),
        ("datetime(2020, 1, 1, 'TimeZone', 'Nowhere')", "time zone"),
        ("datetime(2020, 1, 1) > 5", "datenum"),
        ("datetime(2020, 1, 1) + datetime(2020, 1, 1)", "cannot be combined"),
        ("datetime(2020, 1, 1) * 2", "not defined"),
        ("datetime(2020, 1, 1) - datetime(2020, 1, 1, 'TimeZone', 'UTC')", "time zone"),
        ("datenum('2020-01-02 03:04', 'yyyy-mm-dd hh:mm')", "twice"),
        ("datenum({'2020-01-02', 'x'})", "'x' is not a date"),
        ("calmonths(1.5)", "whole"),
        ("days(1e30)", "finite"),
        ("datetime(2020, 1, 1):seconds(1e-6):datetime(2030, 1, 1)", "memory"),
    ],
)
def test_refusals_name_the_cause(code, message):
    with pytest.raises(NNToolboxError, match=message):
        run_text(code)


@pytest.mark.parametrize(
    ("arguments", "message", "expected"),
    [
        (["01/02/2020"], "could also be 'dd/MM/uuuu'", 20200102),
        ([["2020-01-02", "2020-13-02"]], "1 of 2 texts", [[20200102, np.nan]]),
        (["2020-03-02", "InputFormat", "yyyy-mm-dd"], "yyyy-MM-dd", 20200102),
    ],
)
def test_a_doubtful_reading_is_reported(arguments, message, expected):
    with pytest.warns(NNToolboxWarning, match=message):
        np.testing.assert_array_equal(m.yyyymmdd(m.datetime(*arguments)), expected)


def test_texts_and_parts_agree_with_python_over_centuries():
    seconds = np.random.default_rng(0).integers(-(10**10), 10**10, 300).tolist()
    moments = [python_dates.datetime(1970, 1, 1) + python_dates.timedelta(seconds=each) for each in seconds]
    dates = m.datetime([f"{each:%d %b %Y %I:%M:%S %p}" for each in moments], InputFormat="dd MMM yyyy hh:mm:ss a")
    assert m.posixtime(dates).tolist() == [seconds]
    assert m.week(dates, "iso-weekofyear").tolist() == [[each.isocalendar().week for each in moments]]
    dates.Format = "eeee DDD yyyy-MM-dd HH:mm:ss"
    assert dates.texts().tolist() == [[f"{each:%A %j %Y-%m-%d %H:%M:%S}" for each in moments]]


def test_the_present_comes_from_the_clock(monkeypatch):
    noon = python_dates.datetime(2024, 3, 1, 12).timestamp()
    monkeypatch.setattr(time, "time", lambda: noon)
    assert (m.now(), m.date(), m.clock().tolist()) == (739312.5, "01-Mar-2024", [[2024, 3, 1, 12, 0, 0]])
    assert (m.datenum(m.datetime()), m.datenum(m.datetime("yesterday"))) == (739312.5, 739311)
    assert m.posixtime(m.datetime("now", TimeZone="local")) == noon


def test_one_date_is_as_it_is_among_others():
    random = np.random.default_rng(0)
    for number in [*random.uniform(367, 3.6e6, 20).tolist(), 737000, 737000.5, 737000.9999999999]:
        both = np.array([[number], [number]], float)
        assert np.array_equal(m.datevec(number), m.datevec(both)[:1])
        assert m.datenum(*m.datevec(number)[0].tolist()) == m.datenum(*m.datevec(both).T)[0, 0]
        for form in (None, 0, 1, 14, 31, "mmmm dd, yyyy", "ddd HH:MM:SS.FFF"):
            assert m.datestr(number, form) == "".join(m.datestr(both, form)[0])
        for form in ((), ("yyyy-mm-dd HH:MM:SS",)):
            text = m.datestr(number, *form)
            assert m.datenum(text, *form) == m.datenum(m.char(text, text), *form)[0, 0]
