%% datenum of texts
a = datenum('08/17/1939');
b = datenum({'2020-01-02 03:04:05'; '2021-12-31 23:59:59'});
c = datenum('20200304', 'yyyymmdd');
d = datenum('04.03.2020 5:06 PM', 'dd.mm.yyyy HH:MM PM');
e = datenum(['01-Mar-2020'; '02-Mar-2020']);
f = datenum('2020-03-04T05:06:07', 'yyyy-mm-ddTHH:MM:SS');

%% datenum of numbers
a = datenum(2020, [1 14], 31);
b = datenum([2020 3 4 5 6 7; 1 1 1 0 0 0]);
c = datenum(2020, 3, 0, 36, 0, 0);

%% datestr
t = datenum(2020, 3, 4, 17, 6, 7.5);
a = datestr(t, 'dddd dd mmmm yyyy HH:MM:SS.FFF');
b = datestr([t; t + 400], 29);
c = datestr(t, 14);
d = datestr(t, 27);
e = datestr(t, 30);
f = datestr(t, 'm d');
g = datestr([2020 3 4 17 6 7]);

%% datevec, weekday and the calendar
[y, m, d, h] = datevec(737854.75 + [0 400]);
v = datevec('2020-03-04 05:06:07');
[n, s] = weekday(737854);
[n2, s2] = weekday(737854, 'long');
e = eomday([1900 2000], 2);
a = addtodate(datenum(2020, 1, 31, 6, 0, 0), 1, 'month');
b = addtodate(737854, 6, 'hour');
t = etime([2020 3 1 0 0 0], [2020 2 28 0 0 30]);
