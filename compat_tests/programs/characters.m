%% sprintf conversions
a = sprintf('%d|%5d|%-5d|%05d|%+d', 1, 2, 3, 4, 5);
b = sprintf('%f %.2f %8.3e %g %G', pi, pi, pi, 1e-7, 1e-10);
c = sprintf('%x %X %o %u %i %ld', 255, 255, 8, 3, -4, 7);

%% sprintf recycles its format
a = sprintf('%d,%d;', [1 2; 3 4]);
b = sprintf('%s=%d ', 'ab', 1, 'cd', 2);
c = sprintf('%d and %d', 1);

%% sprintf with no data
b = sprintf('a%sb', '');
c = sprintf('a%db', []);
d = sprintf('100%%');

%% sprintf escapes
a = double(sprintf('a\tb\n\\\x41\101\r'));

%% sprintf of numbers as text
a = sprintf('%s', 65);
b = sprintf('%c%c', 72, 105);
c = sprintf('%d', 'abc');
d = sprintf('%5s|%-5s|%.2s', 'a', 'b', 'xyz');
e = sprintf('%c-', 'abc');

%% sprintf of Inf and NaN
a = sprintf('%d %f %g %5.1f|%-5d|%+f', Inf, -Inf, NaN, NaN, Inf, Inf);

%% sprintf with stars
a = sprintf('%*d|%.*f|%*.*f', 5, 1, 2, pi, 8, 3, pi);

%% sprintf of other classes
a = sprintf('%d %d %d %.1f', true, int8(-3), uint16(9), single(1.5));
b = sprintf('%d', 1e10);

%% num2str of scalars
a = num2str(pi);
b = num2str(123456.789);
c = num2str(-7);
d = num2str(1e-6);
e = num2str(true);
f = num2str(int8(5));
g = num2str(NaN);
h = num2str('abc');
k = num2str(1 + 2i);
m = num2str(99.99999);

%% num2str of arrays
a = num2str([1 2 3]);
b = num2str([1 20; 300 4]);
c = num2str([1.5 2.25]);
d = num2str([1; 10; 100]);
e = num2str([]);
f = num2str([0.1 12.5; 3 4]);

%% num2str with precision or format
a = num2str(pi, 8);
b = num2str(pi, '%10.4f');
c = num2str([1 2; 3 4], '%d,');
d = num2str([pi 10], 3);
e = num2str(7, '%03d');

%% int2str and mat2str
a = int2str(2.5);
b = int2str([1.2 3.7]);
c = mat2str([1 2; 3 4.5]);
d = mat2str(pi, 4);
e = mat2str([true false]);
f = mat2str(int8([1 2]), 'class');

%% str2double
a = str2double('1.5e3');
b = str2double({'1', 'x'; ' -2 ', '1,000.5'});
c = str2double('1+2i');
d = str2double('');
e = str2double('-Inf');
f = str2double('1 2');

%% bases
a = dec2bin(5);
b = dec2bin([1 2 9], 6);
c = bin2dec('1011');
d = bin2dec(['01'; '11']);
e = dec2hex(255);
f = hex2dec('ff');
g = dec2base(10, 3);
h = base2dec('101', 3);
k = dec2bin(6) - '0';

%% char and cellstr
a = char([72 105]);
b = char('a', 'bcd');
c = char({'ab', 'c'});
d = cellstr(['ab '; 'c  ']);
e = strvcat('a', '', 'bc');
f = blanks(3);
g = char(65);
h = char([65 66; 67 68]);

%% strcat
a = strcat('a ', 'b');
b = strcat({'a ', 'b'}, 'c');
c = strcat(['a'; 'b'], '_x');
d = strcat({'a'}, {'1', '2'});
e = strcat('a', {' '}, 'b');

%% comparing
a = strcmp('a', 'a');
b = strcmp({'a', 'b', 1}, 'a');
c = strcmpi('Ab', 'aB');
d = strncmp('abc', 'abd', 2);
e = strcmp(1, 1);
f = strcmp({'a'; 'b'}, {'a'; 'c'});
g = strncmpi('ABc', {'abd', 'x'}, 2);

%% case and trimming
a = upper('aB1');
b = lower({'A', 'Bc'});
c = strtrim(sprintf('\t a b \n'));
d = strtrim({' a', 'b '});
e = deblank(' a  ');
f = strtrim(['  a '; ' bc ']);
g = strjust(['a  '; 'bc ']);

%% finding
a = strfind('abababa', 'aba');
b = isempty(strfind('abc', 'x'));
c = strfind({'aa', 'ba'}, 'a');
d = strmatch('ab', {'abc', 'x', 'ab'});
e = strmatch('ab', {'abc', 'ab'}, 'exact');
f = startsWith({'ab', 'ba'}, 'a');
g = endsWith('a.txt', '.txt');

%% replacing
a = strrep('a b c', ' ', '_');
b = strrep({'aa', 'ba'}, 'a', 'xy');
c = strrep('2222', '22', '*');

%% splitting and joining
a = strsplit('a,b,,c', ',');
b = strsplit('a b  c');
c = strsplit('a,,b', ',', 'CollapseDelimiters', false);
d = strjoin({'a', 'b'}, ', ');
e = strjoin({'a', 'b'});
[t, r] = strtok('  ab cd');
[u, v] = strtok('a,b', ',');
f = strsplit('a-b+c', {'-', '+'});

%% classes of characters
a = isspace('a b');
b = isletter('a1');
c = isstrprop('a1B', 'digit');
d = ischar('a');
e = ischar(1);
f = iscellstr({'a', 'b'});
g = iscellstr({'a', 1});

%% regexp outputs
s = 'ab12cd345';
a = regexp(s, '\d+');
b = regexp(s, '\d+', 'match');
[t, m] = regexp(s, '([a-z]+)(\d+)', 'tokens', 'match');
c = regexp('a,b', ',', 'split');
d = regexp(s, '\d+', 'match', 'once');
[p, q] = regexp(s, '\d+');
e = regexp('x=1', '(?<k>\w)=(?<v>\d)', 'names');
f = regexpi('ABC', 'b', 'match');
g = regexp({'a1', 'b22'}, '\d+', 'match', 'once');

%% regexprep
a = regexprep('hello world', '(\w+) (\w+)', '$2 $1');
b = regexprep('aaa', 'a', 'b', 'once');
c = regexprep({'a1', 'b2'}, '\d', '');
d = regexprep('Ab', 'a', 'x', 'ignorecase');
e = regexprep('ab', {'a', 'b'}, {'1', '2'});
f = regexprep('a b', '\s', '\n');

%% sscanf
a = sscanf('1 2.5 -3e2', '%f');
b = sscanf('1,2,3', '%d,');
c = sscanf('x=4', 'x=%d');
d = sscanf('ab cd', '%s');
e = sscanf('1 2 3 4 5', '%d', [2 Inf]);
[f, n] = sscanf('1 2 x', '%d');
g = sscanf('a1', '%c%d');
h = sscanf('ff', '%x');
k = sscanf('12345', '%2d');
m = sscanf('1 2 3', '%d', 2);
p = sscanf('1 2 3 4', '%*d %d');

%% textscan of text
a = textscan('1 2 3 4', '%f %f');
b = textscan(sprintf('a,1\nb,2\n'), '%s %d', 'Delimiter', ',');
c = textscan(sprintf('h\n1,,3\n4,5,6'), '%f%f%f', 'Delimiter', ',', 'HeaderLines', 1, 'CollectOutput', 1);
d = textscan('x1 x2', 'x%f');

%% paths
[a, b, c] = fileparts('/x/y/z.tar.gz');
[d, e] = fileparts('data.txt');
d = isempty(d);

%% dates
a = datenum(2020, 3, 1);
b = datestr(737851.5);
c = datestr(737851.75, 'yyyy-mm-dd HH:MM:SS');
d = datevec(737851.25);
e = datenum('2021-05-06', 'yyyy-mm-dd');
f = etime([2020 1 1 0 1 0], [2019 12 31 23 59 30.5]);
g = weekday(737851);
h = eomday(2024, 2);
k = datestr(737851);
m = datestr([2020 1 2 3 4 5], 30);
