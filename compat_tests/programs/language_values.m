%% assignment copies
a = [1 2 3]; b = a; b(1) = 9; a(2) = 8; c = a'; c(1) = 0; d = a(:); d(3) = 0; e = [a]; e(1) = 5; f = +a; f(1) = 6; g = a(1, :); g(2) = 7;
%% structs copy
s.v = [1 2]; t = s; t.v(1) = 9; v = s.v; v(2) = 7; u.inner = s; s.v(2) = 5;
%% cells copy
x = [1 2]; c = {x, {x}}; x(1) = 9; d = c; d{2}{1}(2) = 7; e = c(2); e{1}{1}(1) = 0; f = [c, c]; f{1}(1) = 3; g = c'; g{1}(2) = 8;
%% an element of a struct array copies
p(1).x = [1 2]; p(2).x = [3 4]; best = p(2); p(2).x(1) = 0; p(1) = best; best.x(2) = 9; q = p([1 1]); q(1).x(1) = 7;
%% repmat of a struct gives separate elements
e.x = [0 0]; p = repmat(e, 3, 1); p(2).x(1) = 5; e.x(2) = 1;
%% one value assigned to many places
c = cell(1, 3); c(:) = {[1 2]}; c{2}(1) = 9; s = struct('a', {1, 2, 3}); s(1:2) = struct('a', [4 5]); s(1).a(1) = 0;
%% a loop variable copies
p = struct('a', {1, 2}); for e = p, e.a = 0; end; M = eye(2); for c = M, c(1) = 5; end
%% growth from nothing
a(3) = 1; b(2, 3) = 1; c{3} = 'x'; d(2).f = 1; e.g.h(2) = 4; f(:, 1) = [1 2 3]; g(1, :) = [1; 2]; h(:, :, 2) = [1 2; 3 4]; k(2, :) = 'ab';
%% growth of vectors
r = [1 2]; r(5) = 5; c = [1; 2]; c(4) = 4; s = 7; s(3) = 1; e = []; e(end+1) = 1; z = zeros(0, 3); z(end+1, :) = [1 2 3];
%% appending keeps earlier copies
x = []; for k = 1:9, x(end+1) = k; if k == 5, y = x; end, end; y(end+1) = 0; x(12) = 1;
%% appending rows and columns in turn
M = 1; for k = 2:5, M(k, :) = k; M(:, k) = -k; end; M(end+1, :) = 0; M(end+1, :) = 1; M(3) = 50; v = M(:)';
%% appending after deleting
x = 1:3; x(4) = 4; x(5) = 5; x(5) = []; x(6) = 6;
%% a matrix cannot grow by one index
M = eye(2); M(7) = 1;
%% column-major order
M = [1 2 3; 4 5 6]; a = M(:); b = M(4); c = M(2:5); M(:) = 1:6; N = M'; N(2) = 0; d = N([1 2; 3 4]);
%% logical indexing
M = magic(4); a = M(M > 10); r = 1:5; b = r(r > 2); M(M < 5) = 0; c = M(logical([1 0 1 0]), :); r(r > 9) = 1; d = r(r > 9); e = 5; f = e(false);
%% overlapping assignment
x = 1:6; x(2:6) = x(1:5); y = 1:4; y([2 1]) = y([1 2]); M = magic(3); M([1 2], :) = M([2 1], :); z = 1:3; z([3 1 2]) = z;
%% a repeated index takes the last value
x = zeros(1, 3); x([1 1 2]) = [4 5 6];
%% deletion
r = 1:6; r([1 3]) = []; M = magic(4); M(:, 2) = []; M(end, :) = []; c = {1, 2, 3}; c(2) = []; s = 'hello'; s(s == 'l') = []; p = struct('a', {1, 2}); p(1) = []; q.v = 1:3; q.v(2) = [];
%% empty in braces is no deletion
c = {1, 2}; c{1} = []; s.a = 1; s.a = [];
%% pages
A = zeros(2, 2, 3); A(:, :, 2) = [1 2; 3 4]; A(1, 2, :) = [7 8 9]; a = A(:, :, 2); b = A(1, 2, :); c = A(:, :); d = A(2, 4); B = A + [10 20; 30 40]; C = cat(3, a, a);
%% pages of a cube expand from the left
A = reshape(1:8, 2, 2, 2); B = A .* [1 10; 100 1000]; C = A - [1; 2];
%% index zero fails
x = 1:3; y = x(0);
%% a fractional index fails
x = 1:3; y = x(1.5);
%% a negative index fails
x = 1:3; k = -1; x(k) = 2;
%% a negative cell index fails
c = {1, 2}; k = -1; y = c{k};
%% unequal sizes fail
x = [1 2 3] + [1 2];
%% inner sizes fail
x = [1 2 3] * [1 2 3];
%% ragged rows fail
x = [1 2; 3];
%% division by zero
z = 0; a = 1/z; b = -1/z; c = z/z; d = [1 0]/z; e = z^-1; f = 10^400; g = 1e200*1e200; h = (1e200)^2; k = 1./[0 2];
%% logicals add as doubles
t = true; a = t + t; b = [true false] + [true true]; c = -t; d = [true false] * 2; e = t / 2; f = (1 > 0) - (2 > 0); g = [true true] * [true; true];
%% chars add as doubles
a = 'a' + 1; b = 'abc' - 'a'; c = 'abc' == 'abd'; d = -'a'; e = 'a':'e'; f = 'b' > 'a'; g = 2 * '1';
%% integers saturate
a = uint8(200) + 100; b = uint8(5) - 10; c = int8(-100) * 2; d = uint8([7 8]) / 2; e = -int8(-128); f = int32(5) / int32(2); g = uint8(3) ^ 6; h = int16(-7) / 2; k = uint8(1) / 0; m = 0.5 * uint8([1 3]);
%% unlike integers fail
x = int8(1) + int16(1);
%% an integer array keeps its class
x = uint8([1 2 3]); x(2) = 300; x(5) = -4; x(1) = 2.5; y = x(2) + 1; z = x';
%% single wins over double
a = single(1) + 2; b = [1 2] * single([3; 4]); c = [single(1) 2]; d = single(2) ^ 0.5;
%% complex results
a = (-8)^(1/3); b = [-1 4].^0.5; c = (1+2i) * (1-2i); d = [1+i 2]'; e = [1+i 2].'; f = 1i^2; x = [1 2]; x(2) = 3i; y = x(1); z = sqrt(-4) * 2;
%% matrix division
A = [4 1; 2 3]; b = [1; 2]; x = A \ b; y = b' / A; z = [1 1; 1 2; 1 3] \ [1; 2; 2]; w = [1 2 3] / [2 4 7]; v = 2 \ [4 6]; u = [1 2] .\ [4 6];
%% matrix powers
A = [2 1; 1 3]; a = A^2; b = A^-1; c = A^0; d = A^1; d(1) = 0; e = 2^A; f = A^0.5;
%% products with empties and scalars
a = zeros(2, 0) * zeros(0, 3); b = [] * 2; c = [1 2] * [3; 4]; d = c * [1 2]; e = [1; 2] * [3 4]; f = [] + 1; g = [] == 1;
%% implicit expansion
a = [1; 2] + [10 20 30]; b = magic(3) - mean(magic(3)); c = [1; 2] == [1 2]; d = [1 0] & [1; 0];
%% ranges
a = 0:0.1:1; b = 5:1; c = 1:0.5:2.9; d = 3:-1:1; e = -1:1; f = 1:0:5; g = 0.5:3; h = numel(0:0.01:2*pi); k = 2:2; m = numel(-1:0.05:1); n = uint8(1):uint8(3);
%% concatenation
a = [[1 2], 3; 4, [5 6]]; b = [[]; 1 2]; c = [zeros(1, 0), 1]; d = [true, 2]; e = [true, false]; f = ['a', 66]; g = ['ab'; 'cd']; h = [int8(100), 200]; k = ['', 'a', []]; m = [[], []]; n = [1:3]'; p = [5];
%% concatenation of cells and structs
c = [{1}, 2, {'a', 'b'}]; d = [{1, 2}; {3, 4}]; e = [{}, {1}]; s.a = 1; t = [s, s]; u = [[]; s]; f = {1, 'a'; [1 2], {}}; g = [c, []];
%% char matrices
M = ['abc'; 'def']; a = M(2, :); b = M(:, 1); c = M'; M(1, 2) = 'X'; d = M(:)'; s = 'hello'; s(1) = 'J'; e = s([1 end]); f = s(end:-1:1);
%% comma-separated lists
c = {1, 2, 3}; a = [c{:}]; b = max(c{1:2}); [x, y] = c{2:3}; d = {c{:}, 4}; e = vertcat(c{:}); k = [1 3]; f = [c{k}]; M = magic(3); at = {2, ':'}; g = M(at{:});
%% lists of fields
s = struct('v', {1, 2, 3}); a = [s.v]; b = {s.v}; c = cat(1, s.v); [x, y] = s.v; d = [s(2:3).v]; e = s(end).v;
%% assigning to lists
[c{1:2}] = deal(1, 'b'); s = struct('v', {1, 2}); [s.v] = deal(0); [s.w] = c{:}; [t.a, t.b] = deal(3, 4); [~, u(2)] = max([1 5 2]); d = cell(1, 2); [d{:}] = size(ones(2, 3));
%% struct arrays gain fields together
s(1).a = 1; s(3).b = 2; t = s(2); n = numel(s); s(2, 2).a = 5;
%% an empty struct array grows
s = struct('a', {}); s(end+1).a = 1; s(end+1) = struct('a', 2); p = []; p(1).x = 1; q = []; q.y = 2;
%% nested assignment
s.a(2).b{3}.c(2, 2) = 1; x = s.a(2).b{3}.c(end); c{2}{2} = 1; c{1}.f = 2;
%% dynamic fields
s = struct(); for n = {'a', 'b'}, s.(n{1}) = n{1}; end; x = s.('a'); s.(['c' 'd'])(2) = 4;
%% fields named like methods
s.keys = 1; s.copy = 2; s.items = 3; s.shape = 4; t = s; x = t.keys + t.copy + t.items + t.shape; p = [s s]; y = [p.shape];
%% cells of two dimensions
c = cell(2, 2); c{2, 1} = 5; c(1, :) = {'a', 'b'}; d = c(:, 1); c{3, 3} = 1; e = c'; f = c{2}; c(2, :) = [];
%% a missing field fails
s.a = 1; x = s.b;
%% braces on a matrix fail
x = [1 2]; y = x{1};
%% operators as functions
a = plus(1, 2); b = times([1 2], [3 4]); c = mldivide(2, 4); d = colon(1, 2, 5); e = horzcat(1, 2); f = not([1 0]); g = and(1, 0); h = uminus(2); k = transpose([1 2]); m = ge(2, [1 3]); n = power(2, 3);
%% NaN is not equal to itself
x = NaN; a = x == x; b = x ~= x; c = [1 NaN] > 0;
%% elements of a complex array, until it is real again
z = [1i 2 3]; z(2) = 5; z(3) = 2 + 1i; a = z; z(1) = 0; b = isreal(z); z(3) = 4; c = isreal(z);
%% lists, masks and whole doubles as subscripts
A = magic(4); v = [4 1 7]; w = v'; m = v > 3; T = reshape(1:12, 2, 3, 2); k = 4 / 2;
a = A([3 1], 2:3); b = A(2, [1; 4]); c = w([3 1]); d = v([2; 2]); e = w(m); f = v(~m); g = A(m, :); h = T(k, 3, k);
A([1 3], :) = A([3 1], :); A(:, 2) = [1 2 3 4]; v(m) = 0; w([1 1]) = [5; 6]; n = w(w > 9); T(k, 1, k) = 0;
