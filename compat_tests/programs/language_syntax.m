%% power binds before a sign
a = 3; x = -a^2; y = -a.^2; z = 2^-1; w = -2^2; v = 2^-a^2;
%% powers go left to right
x = 2^3^2; r = [1 2]; y = r.^2'; z = r'.^2;
%% comparisons bind before and
a = 1; b = 1; c = 2; d = 2; x = a==b & c==d; y = a<b | c>=d; z = 1 < 2 < 3; w = 3 > 2 > 1;
%% not binds before a comparison
x = ~0 == 2; y = ~[1 0] + 1; z = -~0;
%% a dot after a number belongs to the operator
r = [1 2 4]; x = 1./r; y = 2.*r; z = 2.^r; w = 1.5.*r; v = 3.';
%% number forms
x = [1e3 1E-2 .5 5. 1.e2 1d2]; y = 2i; z = 3.5e1j;
%% the colon binds after sums
n = 3; x = 1:n+1; y = n-1:n*2; z = (1:n)'; w = 1:n == 2; v = 1:n';
%% spaces separate in brackets
a = 1; b = 2; x = [a -b]; y = [a - b]; z = [a-b]; w = [a , -b]; v = [a +b]; u = [a - b -a]; t = [ a  b ];
%% spaces before parentheses in brackets
a = [5 6]; x = [a (1)]; y = [a(1) (2)]; z = [a(1)+1 (2)*3]; w = [abs(-1) -a(2)];
%% quotes in brackets
a = [1; 2]; x = [a' a']; y = ['ab' 'cd']; z = [a', a']; w = [a'*a 1]; v = {a' 'b'};
%% not in brackets
a = 1; x = [a ~a]; y = [a ~= 2]; z = [~a, ~ a];
%% rows on separate lines
x = [1 2   % first
     % nothing here
     3 4;
     5, 6, ...
     ];
%% continuation
x = 1 + ... two more
    2; y = [1 2 ...
3]; z = max(1, ...
  4);
%% block comments nest
x = 1;
%{
x = 2;
  %{
  x = 3;
  %}
x = 4;
%}
y = 5; %{ not a block
z = 6;
%% quotes inside text
x = 'it''s'; y = '50% "so"'; z = 'a\nb'; w = ''; v = '...';
%% several statements on a line
a = 1, b = 2; if a, c = 3; else c = 4; end, for k = 1:2, d = k; end
%% a test in parentheses with no comma
if (1 > 0) x = 1; end
for (k = 1:3) y = k; end
while (y > 0) y = y - 1; end
%% command syntax
a = 1; b = 2; ab = 3; c = 4; clear a*
format long
format short
warning off
%% spaces do not matter outside brackets
a = 5; b = 2; x = a -b; y = a  *b;
%% variables named like Python's words
lambda = 1; in = 2; is = 3; None = 4; class = 5; def = 6; import = lambda + in + is + None + class + def; s.lambda = 2; s.from = s.lambda;
%% variables named like the helpers
index = [4 5 6]; range = 2; assign = 0; np = 1; copy = index; float = 2; span = 3; workspace = 1; times = 2; empty = [];
for k = 1:range, assign(k) = index(k); end
x = [np float]; y = index(1:2) .* 'ab';
%% a variable takes over from a function
x = [1 5 3]; max = max(x); y = max(1); sum = 0; sum = sum + 1; clear sum; z = sum(x);
%% only the run knows if a name is a variable
for k = 1:2
  x(k) = max(2);
  max = [7 8];
end
if x(1) > 5, min = 3; end
y = min([4 2]);
%% i and j are imaginary until assigned
z = 1 + 2*i; for i = 1:2, end; w = i + j;
%% end in nested indices
x = 10:10:50; k = [1 2 3]; a = x(k(end)); b = x(min(end, 9)); c = x(end - k(end - 1)); d = x([1 end]); e = x(round(end/2)); f = x(end:-2:1)';
%% end in cells and fields
s.v = {1, [2 3 4]}; a = s.v{end}(end); s.v{end+1} = 7; s.v{2}(end+1) = 9; s.v{end}(2, end) = 1;
%% if needs every element
if [1 1 0], a = 1; else, a = 0; end
if [], b = 1; else, b = 0; end
if 'a', c = 1; end
if [1 2; 3 4] > 0, d = 1; end
if ~[0 0], e = 1; end
%% elseif
for k = 1:4
  if k == 1, x(k) = 10; elseif k == 2, x(k) = 20; elseif k == 3, x(k) = 30; else, x(k) = 40; end
end
%% double operators stop early
x = []; a = isempty(x) || x(1) > 0; b = ~isempty(x) && x(1) > 0; c = 2 && 3; d = 0 || 0.5;
%% single operators stop early in a test
x = []; n = numel(x);
if n == 0 | x(1) > 0, a = 1; end
if n > 0 & x(1) > 0, b = 1; else, b = 0; end
if [1 0] | [0 1], c = 1; end
%% switch
r = {};
for v = {1, 'two', 3, 'four', 9}
  switch v{1}
    case 1
      r{end+1} = 'one';
    case {'two', 3}
      r{end+1} = 'few';
    case 'four', r{end+1} = 4;
    otherwise
      r{end+1} = [];
  end
end
%% break inside switch leaves the loop
for k = 1:5, switch k, case 3, break; end, end
%% for runs over columns
s = 0; for c = [1 2; 3 4], s = s + c; end
n = 0; for d = [1; 2; 3], n = n + 1; end
t = ''; for ch = 'abc', t = [ch t]; end
%% for with steps
a = []; for x = 0:0.1:0.3, a(end+1) = x; end
b = []; for k = 10:-3:1, b = [b k]; end
n = 2.5; c = 0; for k = 1:n, c = c + k; end
%% for fixes its values first
v = [1 2 3]; s = 0; for x = v, v(3) = 100; s = s + x; x = 0; end
n = 3; m = 0; for k = 1:n, n = 10; m = m + 1; k = 7; end
%% continue and break
s = 0; k = 0; while true, k = k + 1; if mod(k, 2), continue, end; if k > 8, break, end; s = s + k; end
%% a loop to infinity
for k = 1:Inf, if k > 3, break, end, end
%% whole numbers overflow as doubles do
f = 1; for k = 1:200, f = f * k; end
a = 1; b = 1; for k = 1:2000, c = a + b; a = b; b = c; end
x = 7; for k = 1:5, x = x * x; end; y = mod(x, 2);
%% try and catch
try, x = [1 2]; y = x(3); catch, y = -1; end
try, error('pkg:bad', 'value %d', 3); catch e, id = e.identifier; message = e.message; end
try, z = 1; end
clear e
%% a message alone is literal
try, error('just text'); catch e, m = e.message; id = e.identifier; end, clear e
%% rethrow
try
  try, error('a:b', 'inner'); catch e, rethrow(e); end
catch f
  id = f.identifier;
end
clear e f
%% an error from a struct
try, error(struct('message', 'm', 'identifier', 'my:id')); catch e, m = e.identifier; end, clear e
%% assert
try, assert(1 == 2, 'no %s', 'way'); catch e, m = e.message; end, assert(true); clear e
%% an undefined variable is caught
try, y = x; catch, x = 2; end
%% ans
3 + 4; x = ans * 2; max([1 9]); y = ans;
%% eval
a = 2; eval('b = a + 1;'); c = eval('b * 2'); for k = 1:2, eval(['v' num2str(k) ' = k^2;']); end; d = v1 + v2;
eval('error(''x'')', 'e = 1;'); [m, at] = eval('max([3 8 1])');
%% eval changes part of a variable
a = [1 2]; b = a; eval('a(2) = 7;'); eval('clear b');
%% evalc and str2num
t = evalc('disp(''hi'')'); x = str2num('[1 2; 3 4]'); y = str2num('1.5'); [z, ok] = str2num('1 +* 2'); w = str2num('pi/2 3');
%% exist
a = 1; x = exist('a', 'var'); y = exist('b', 'var'); if ~exist('c', 'var'), c = 5; end; z = exist('no_such_thing');
%% clearvars
a = 1; b = 2; c = 3; clearvars -except b
%% clear inside a loop
for k = 1:3, clear v; v(k) = k; end
%% names
a = isvarname('x1'); b = isvarname('1x'); c = isvarname('end');
%% a string with no end fails
x = 'abc;
%% an if with no end fails
if 1, x = 1;
%% an unknown name fails
x = no_such_function(1);
