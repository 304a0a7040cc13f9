%% several outputs
[a, b] = pair(2); c = pair(3); [~, d] = pair(4); e = pair(1) + 1;
function [x, y] = pair(n)
x = n; y = n * 2;
end
%% arguments are copies
v = [1 2]; w = spoil(v); s.a = [1 2]; t = spoil_field(s); u = same(v); u(1) = 7; z = passed(v); z(2) = 8;
function x = spoil(x)
x(1) = 9;
end
function r = spoil_field(s)
s.a(1) = 9; r = s;
end
function y = same(x)
y = x;
end
function x = passed(x)
end
%% a returned element is a copy
p = struct('a', {1, 2}); q = first(p); p(1).a = 5; [r, n] = first(p); r.a = 6;
function [e, n] = first(p)
e = p(1); n = 1;
end
%% nargin
a = add(1); b = add(1, 2); c = add();
function r = add(x, y)
if nargin < 1, x = 100; end
if nargin < 2 | isempty(y), y = 10; end
r = x + y;
end
%% exist for an argument
a = scaled(2); b = scaled(2, 5);
function r = scaled(x, k)
if ~exist('k', 'var'), k = 3; end
r = x * k;
end
%% nargout
a = asked(); [b, c] = asked();
function [n, m] = asked()
n = nargout;
if nargout > 1, m = 5; end
end
%% varargin and varargout
a = count(); b = count(1, 'x', {}); [c, d, e] = spread(7); f = forward(3, 9);
function n = count(varargin)
n = [nargin numel(varargin)];
end
function [first, varargout] = spread(x)
first = x;
for k = 1:nargout - 1, varargout{k} = x + k; end
end
function r = forward(varargin)
r = max(varargin{:});
end
%% narginchk
try, checked(1, 2, 3); a = 0; catch, a = 1; end; b = checked(1);
function r = checked(varargin)
narginchk(1, 2); r = 2;
end
%% return
a = sign_of(-2); b = sign_of(2);
function r = sign_of(x)
r = -1;
for k = 1:3, if x < 0, return, end, end
r = 1;
end
%% recursion
a = fact(20); b = fact(180); c = fib(10);
function r = fact(n)
if n <= 1, r = 1; else, r = n * fact(n - 1); end
end
function r = fib(n)
if n < 2, r = n; return; end
r = fib(n - 1) + fib(n - 2);
end
%% functions have their own variables
sum = 5; x = total([1 2]);
function r = total(v)
x = 1; r = sum(v) + x;
end
%% a variable in a function is named like a function
x = biggest([1 7 3]);
function r = biggest(v)
max = max(v); error(2) = max; r = error;
end
%% growth in a function
a = squares(3); b = maybe(0); c = maybe(1);
function r = squares(n)
for k = 1:n, t(k) = k^2; r.v(k) = t(k); end
end
function t = maybe(flag)
if flag, t = [5 5 5]; end
t(2) = 1;
end
%% global
global G
G = 1; bump(); bump(); x = G; y = peek();
function bump()
global G
G(end+1) = G(end) + 1;
end
function r = peek()
global H
r = isempty(H);
end
%% persistent
a = counter_once(); b = counter_once(); c = counter_once();
function r = counter_once()
persistent n
if isempty(n), n = 0; end
n = n + 1; r = n;
end
%% clear in a function
x = tidy(2);
function r = tidy(a)
t = [1 2 3]; clear t; t(2) = a; r = [t exist('t', 'var')];
end
%% eval in a function
x = evaluated(2);
function r = evaluated(a)
eval('b = a * 3;'); r = b + helper_of_eval(a) + eval('helper_of_eval(1)');
end
function r = helper_of_eval(a)
r = a * 100;
end
%% anonymous functions fix their variables
a = 2; v = [1 2]; f = @(x) a * x + v(1); a = 10; v(1) = 100; y = f(1);
%% anonymous functions in a loop
for k = 1:3, fs{k} = @() k; end; x = fs{1}() + fs{3}();
%% anonymous functions nest
add = @(a) @(b) a + b; inc = add(1); x = inc(5); twice = @(f, x) f(f(x)); y = twice(inc, 0);
%% anonymous functions pass outputs on
f = @(v) max(v); [m, at] = f([3 9 2]); g = @(varargin) numel(varargin); n = g(1, 2); h = @(~, b) b; k = h(1, 2);
%% a parameter hides a variable and a function
x = 5; f = @(x, sum) x .* sum; y = f([1 2], 3);
%% a handle in a cell or a field
c = {@sin, @(x) x + 1, @cos}; a = c{2}(1); s.f = @abs; b = s.f(-3); d = feval(c{3}, 0); e = c{1}(0:1);
%% feval and str2func
a = feval('max', [1 4]); [b, c] = feval(@min, [3 1]); f = str2func('@(x) x * 2'); d = f(4); g = str2func('abs'); e = g(-1); n = func2str(@sin); h = feval('own_double', 4);
function r = own_double(x)
r = 2 * x;
end
%% handles to own functions
f = @cube; a = f(2); b = cellfun(@cube, {1, 2}); c = arrayfun(@(k) cube(k) + 1, 1:3);
function r = cube(x)
r = x^3;
end
%% too many outputs fail
[a, b] = single_output();
function r = single_output()
r = [1; 2];
end
%% too many inputs fail
a = one_input(1, 2);
function r = one_input(x)
r = x;
end
%% an output with no value fails
a = forgetful(0) + 1;
function r = forgetful(x)
if x, r = 1; end
end
%% a second output with no value fails
[a, b] = half_done(); c = b;
function [r, s] = half_done()
r = 1;
end
%% a missing argument fails
a = needs_two(1);
function r = needs_two(x, y)
r = x + y;
end
%% exist on the right of a single operator
a = both_given(1, 2); b = both_given(1);
function r = both_given(x, y)
if any(x > 5) | ~exist('y', 'var'), r = 0; else, r = 1; end
end
%% end inside a name that may be a function
x = [5 6 7]; if x(1) > 9, min = 1; end; y = x(min(end, 9));
%% an inner parameter does not hide an outer variable
k = 1; f = @(v) k + sum(arrayfun(@(k) k * 2, v)); k = 100; y = f([1 2]);
%% a statement asks for no output
nothing(); x = 1;
function varargout = nothing()
end
%% clear forgets persistent variables
a = counter_twice(); clear counter_twice_other; b = counter_twice();
function r = counter_twice()
persistent n
n = [n 1]; r = n;
end
