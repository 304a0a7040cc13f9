% In each of these loops something happens long after it has become hot.

%% growth
x = zeros(1, 250); M = zeros(2); for k = 1:300, x(k) = k; if k > 280, M(k - 270, 3) = k; end, end

%% a complex root
s = 0; y = zeros(1, 300); for k = 1:300, y(k) = sqrt(280 - k) + rand; s = s + y(k); end

%% a complex power and back
s = 0; for k = 1:300, y = (abs(k - 250) - 2) ^ 0.5; s = s + abs(y); end

%% an index past the end
x = 1:290; s = 0;
for k = 1:300
  n = k;
  s = s + rand + x(k);
end

%% a fractional index
x = 1:300; for k = 1:300, x(k + (k > 290) / 2) = 0; end

%% an error in a function
for k = 1:300
  y = f(k);
end
function y = f(k)
x = ones(1, 290);
y = rand + x(k);
end

%% a caught error
y = f(1:290);
function s = f(x)
s = 0; try, for k = 1:300, s = s + x(k); end, catch, s = s + k; end
end

%% NaN as a test
s = 0;
for k = 1:300
  if 0 / (k - 290), s = 1; end
end

%% division by zero
s = 0; for k = 1:300, s = s + atan(1 / (k - 290)) + atan(exp(3 * k)) + atan(log(300 - k)); end

%% another class
s = 0; for k = 1:300, if k == 280, s = int16(s); end, s = s + 1.4; end

%% another shape
s = 0; for k = 1:300, if k == 280, s = [s, 1; 2, 3]; end, s = s * 0.9 + k; end

%% a variable that is never set
for k = 1:300, if k > 400, y = 1; end, if k == 290, z = y; end, end

%% half a row
M = zeros(2, 3); for k = 1:300, M(1, :) = M(1, :) + realsqrt([300, 290, 300] - k); end

%% a global that a call has changed
global n
n = 0; s = 0; for k = 1:300, s = s + n + f(k); end
function y = f(k)
global n
n = n + 1; y = randn + abs(sqrt(290 - k));
end

%% a new seed
s = 0;
for k = 1:300, if k == 200, rng(5); end
if k == 250, saved = rng; end
s = s + rand + randn; end, rng(saved); clear saved

%% the old generators
s = 0; for k = 1:300, if k == 200, rand('state', 1); randn('seed', 2); end, s = s + rand * randn; end

%% draws on both sides
s = 0;
for k = 1:300, s = s + sum(randn(1, 20)) + randi(9); if mod(k, 7) == 0, s = s + median(randn(1, 3)) + rands(1); end, end

%% output now and then
k = 0; while true, k = k + 1; if mod(k, 100), continue; end, fprintf('%d\n', k); k, if k == 300, break; end, end

%% a return
[a, b] = f;
function [i, j] = f
for i = 1:30, for j = 1:10, if i * j == 232, return; end, end, end
end

%% another handle
f = @(x) x + 1; s = 0;
for k = 1:300, if k == 250, c = 3; f = @(x) c * x; elseif k == 280, f = @sin; end
s = s + f(k); end

%% a count
n = 0; for k = 1:300, n = n + 1; end, for j = 1:n, last = j; end

%% a large product
p = 1; for k = 1:300, p = p * k; z = -0 * k; end, z = 1 / z;

%% a shared value
a = zeros(1, 3); b = f(a);
function y = f(x)
for k = 1:300, old = x; x = x + 1; if k == 200, kept = {x}; end, end
y = [old, x, kept{1}];
end

%% recursion
y = f(4);
function s = f(n)
s = 1; for k = 1:n, for j = 1:9, s = s + j; end, s = s + f(n - 1); end
end

%% ranges of all kinds
s = 0;
for k = 1:30, for x = 0:0.25:k / 9, s = s + x; end
for j = k:-2:20, s = s + j; end
for j = 1:k:40, s = s + j; median(j); end
for c = [1 2; k 4], s = s + c(2); end
for e = 1:0, s = 0; end, end

%% a persistent variable
for k = 1:3, y = f; end
function y = f
persistent p
if isempty(p), p = 0; end
for k = 1:100, p = p + k; end
y = p;
end

%% another page
A = zeros(2, 3, 4); B = rand(2, 2, 2, 3) > 0.5;
for k = 1:300, A(1 + mod(k, 2), :, ceil(k / 70)) = A(2, 3, 1) + k + B(1, 2, 2, 1 + mod(k, 3)); end

%% a function by name, whose file changes
name = 'stepped'; f = inline('2 * x'); s = 0;
for k = 1:300
  if k == 1 || k == 250
    file = fopen('stepped.m', 'w'); fprintf(file, 'function y = stepped(x)\ny = x + %d;\n', k); fclose(file);
  end
  s = s + feval(name, f(k));
end
clear file

%% a flag of either class
n = 0; x = [5 6];
for k = 1:300
  ok = 1;
  if mod(k, 7) == 0, ok = false; elseif k > 280, ok = true; end
  if ok && ~ok == 0, n = n + ok; end
  if k > 270, kinds{k - 270} = {ok, x(ok), [ok ok]}; same = ok; end
end

%% a count in a variable that is also an array
for k = 1:300, n = [k 1 2]; y = n(1); n = numel(n); end
for j = 1:n, last = j; end

%% text that changes on every pass
s = 0;
for k = 1:300
  mode = char('a' + mod(k, 3));
  switch mode, case 'a', s = s + 1; case {'b', 'x'}, s = s + k; otherwise, s = 2 * strcmp(mode, 'c') + s; end
end

%% structs that trade places
p = struct('x', {[1 2], [3 4], [5 6]}, 'cost', {3, 2, 1}); best = p(1);
for k = 1:300
  i = randi(3); p(i).x = p(i).x + rand(1, 2); p(i).cost = rand; old = best;
  if p(i).cost < best.cost, best = p(i); kept{k} = best; end
  if k == 280, p(4) = best; p(2).x = [7 8]'; elseif k == 281, p(2).x = [7 8]; end
  if mod(k, 50) == 0, t = p(1); p(1) = p(3); p(3) = t; end
end
%% a counter that is emptied
for k = 1:300
  for j = 1:mod(k, 3), t = j; end
  seen(k) = numel(j) + sum(j);
end
%% a size that differs between calls
for n = [3 3 5 5 2], r(n) = total(n); end
function s = total(n)
s = 0; for k = 1:40, v = ones(1, n) * k; s = s + sum(v); end
end
%% a builtin whose result changes its size and class
for k = 1:300
  u = unique([1 2 mod(k, 7) * (k > 200)]); r = roots([1 0 k - 250]); seen(k) = sum(u) + abs(r(1));
end
%% a matrix that becomes singular
for k = 1:300, x = [1 1; 1 1 + (k ~= 290)] \ [1; 2]; [~, ~] = lastwarn; seen(k) = isfinite(x(1)); end
%% an array that a call has half changed
a = 1:400; kept = a;
for k = 1:300, a = bump(a, k); end
function a = bump(a, k)
a(k) = a(k) + 1; a(1) = a(1) + real(sqrt(280 - k)); a(k + 105) = 0;
end
%% pixels
I = uint8(magic(12)); J = I; s = 0;
for k = 1:144, J(k) = I(k) * 2 - 30; if I(k) > 100, s = s + double(I(k) / 7); end, end
%% a text that grows
t = ''; state = 'idle';
for k = 1:300
  t = [t, sprintf('%d,', k)]; t(1) = char(65 + mod(k, 26));
  if strcmp(state, 'idle'), state = 'working'; else, state = 'idle'; end
end
%% structs that are replaced by []
p = struct('v', {1, 2}); s.v = 1; a = 0;
for k = 1:300
  for j = 1:length(p), a = a + p(j).v; end
  a = a + numel(s);
  if k == 200, p = []; s = [1 2 3]; end
end
%% a struct that is kept, and then replaced
best = struct('v', 0);
for k = 1:300, best = struct('v', k); if k == 299, kept = best; end, end
%% a struct that a call has half changed
net.w = {[1 2], 3}; net.n = 0;
for k = 1:300, net = step(net, k); net.n = net.n + 1; end
function net = step(net, k)
net.n = net.n + 1; net.w{1} = net.w{1} + 1; net.w{2} = net.w{2} + real(sqrt(280 - k));
if k > 290, net.w{1} = [net.w{1} k]; end
end
%% two outputs, of which the second fails
F = zeros(1, 9); P = zeros(2, 2);
for k = 1:300, [F(2), P(1 + 5 * (k == 290))] = max([F(2) + 1, 0]); end
%% variables that are cleared, and saved
for k = 1:300
  clear v; for j = 1:1 + mod(k, 3), v(j) = k; end
  s = sum(v); if k == 250, save kept; end
end
old = load('kept');
