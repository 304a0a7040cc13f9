%% size forms
A = zeros(2,3,4); a = size(A); b = size(A,3); c = size(A,7); [r,k] = size(A); [p,q,s,t] = size(A);
d = size(A,[1 3]);
%% size of other classes
a = size('abc'); b = size(''); c = size({1,2;3,4}); s.x = 1; d = size(s); s(3).x = 2; e = size(s);
f = size(@sin);
%% length and numel
a = length(zeros(3,7)); b = length(zeros(0,5)); c = numel({1,2,3}); d = ndims(ones(2,1,3));
e = ndims(ones(2,3,1)); f = length(5);
%% isempty
a = isempty([]); b = isempty(''); c = isempty({}); d = isempty(0); e = isempty(zeros(0,3));
f = isempty(struct('a',1));
%% shape tests
a = isscalar(1); b = isvector([1 2]); c = isvector(ones(2)); d = isrow('ab'); e = iscolumn([1;2]);
f = ismatrix(ones(2,2,2));
%% class names
a = class(1); b = class(single(1)); c = class(int8([1 2])); d = class('a'); e = class({}); f = class(true);
g = class(@sin); h = class(struct()); k = class(1i);
%% class tests
a = isa(1,'numeric'); b = isa(int8(1),'float'); c = isnumeric('a'); d = isnumeric(true);
e = islogical([1 2]>1); f = isreal(1i); g = isinteger(uint8(3)); h = isfloat(single(2)); k = isreal({1});
%% isequal of arrays
a = isequal([1 2],[1 2],[1 2]); b = isequal([1 2],[1;2]); c = isequal('a',97); d = isequal(NaN,NaN);
e = isequaln([1 NaN],[1 NaN]); f = isequal(int8(3),3); g = isequal([],'');
%% isequal of containers
a = isequal({1,'a'},{1,'a'}); b = isequal({1},1); c = isequal(struct('a',1,'b',2),struct('b',2,'a',1));
d = isequal(struct('a',1),struct('a',2));
%% isnan and friends
x = [1 NaN Inf -Inf]; a = isnan(x); b = isinf(x); c = isfinite(x); d = isnan(3); e = isnan('ab');
f = isfinite(int8(3));
%% constants
a = pi; b = eps; c = Inf; d = -inf; e = NaN; f = realmax / 2; g = realmin; h = 2*i + j; k = flintmax;
%% eps of values
a = log2(eps([1 1000 0.1 -8])); b = log2(eps('single')); c = log2(eps(single(4)));
%% integer limits
a = intmax; b = intmin('int8'); c = intmax('uint16'); d = realmax('single');
%% casts saturate
a = uint8([-3 2.5 3.5 300 NaN]); b = int8([-200 -2.5 Inf]); c = int16(uint16(50000)); d = uint8('a');
e = int32(true);
%% casts
a = double('ab'); b = single(pi); c = logical([0 2 -1]); d = cast(3.7,'int8'); e = double(int8(-4));
f = double([true false]); g = cast(65,'char');
%% logical of NaN fails
a = logical(NaN);
%% typecast
a = typecast(single(1),'uint32'); b = typecast(uint8([1 2 3 4]),'uint16');
%% complex
a = complex([1 2],[3 4]); b = complex(1,[1;2]);
%% filled arrays
a = zeros(2); b = ones(2,3); c = zeros([1 2 3]); d = ones(0,3); e = zeros(-1,2); f = ones;
g = zeros(2,'int8'); h = true(1,2); k = false(2); m = NaN(1,2); n = Inf(2,1); p = ones(1,1); q = zeros(2,3,1);
%% filled like
a = zeros(1,2,'like',single(1)); b = ones(size([1 2;3 4;5 6]));
%% fractional size fails
a = zeros(1.5,2);
%% eye
a = eye(3) + 0; b = eye(2,3) + 0; c = eye([3 2]) + 0; d = eye(1);
%% linspace
a = linspace(0,1,5); b = linspace(3,-2); c = linspace(1,2,1); d = linspace(0,1,3.7); e = logspace(0,2,3);
f = linspace(0,1i,3);
%% meshgrid
[X,Y] = meshgrid(1:3,[10;20]); [P,Q] = meshgrid(1:2); [A,B,C] = meshgrid(1:2,1:3,1:2); D = meshgrid(1:3);
%% ndgrid
[X,Y] = ndgrid(1:3,[10 20]); [A,B,C] = ndgrid(1:2);
%% diag
a = diag([1 2 3]) + 0; b = diag([1 2],1); c = diag(magic(4)); d = diag(magic(4),-2); e = diag(5);
f = diag([1 2 3;4 5 6]); g = diag([]);
%% blkdiag
a = blkdiag([1 2],3,[4;5]);
%% magic
a = magic(3); b = magic(4); c = magic(5); d = magic(6); e = magic(8); f = magic(10); g = magic(1);
%% special matrices
a = hilb(3); b = pascal(4); c = vander([1 2 3]); d = toeplitz([1 2 3]); e = toeplitz([1 2],[1 5 6]);
f = hankel([1 2 3]); g = hadamard(4); h = hankel([1 2],[2 5 6]);
%% peaks
a = peaks(5); [x,y,z] = peaks(3); b = peaks(0.5,1);
%% sparse as full
a = full(sparse([1 2 2],[1 2 2],[5 6 7])); b = full(sparse(2,3)); c = full(sparse(1,2,3,2,3));
d = full(speye(2)); e = full(spones([0 4]));
%% spdiags
a = full(spdiags([1 2 3;4 5 6;7 8 9],[-1 0 1],3,3));
%% reshape
a = reshape(1:6,2,3); b = reshape(1:6,[],2); c = reshape(1:8,[2 2 2]); d = reshape('abcdef',2,3);
e = reshape({1,2,3,4},2,2); f = reshape(['ab';'cd'],1,[]); g = reshape(int8(1:4),2,2); h = reshape(5,1,1);
k = reshape([],0,3);
%% reshape that does not fit fails
a = reshape(1:6,4,2);
%% repmat
a = repmat([1 2;3 4],2,3); b = repmat('ab',1,2); c = repmat({1,'a'},2,1); d = repmat(7,2);
e = repmat([1 2],[1 2 2]); f = repmat(true,1,2); g = repmat([1 2],0,1); h = repmat('-',2,3);
%% repmat of a struct
s = repmat(struct('a',1),1,3); s(2).a = 5; v = [s.a];
%% repelem
a = repelem([1 2 3],2); b = repelem([1;2],[2 3]); c = repelem([1 2;3 4],2,1); d = repelem(4,3);
%% permute
A = reshape(1:24,2,3,4); a = permute(A,[3 1 2]); b = ipermute(a,[3 1 2]); c = permute([1 2 3],[1 3 2]);
d = permute({1,2},[2 1]);
%% squeeze
a = squeeze(ones(1,1,3)); b = squeeze(reshape(1:6,1,2,3)); c = squeeze([1 2]);
d = squeeze(reshape(1:6,2,1,3));
%% shiftdim
A = reshape(1:6,1,2,3); [a,n] = shiftdim(A); b = shiftdim(A,2); c = shiftdim([1 2;3 4],-1);
%% flips
A = magic(3); a = fliplr(A); b = flipud(A); c = flip(1:3); d = flip(A,2); e = fliplr('abc');
f = flipud({1;2}); g = flip(A,3);
%% rot90
A = [1 2 3;4 5 6]; a = rot90(A); b = rot90(A,2); c = rot90(A,-1);
%% circshift
a = circshift(1:5,2); b = circshift(magic(3),1); c = circshift(magic(3),-1,2); d = circshift(magic(3),[1 2]);
e = circshift('abc',1);
%% fftshift
a = fftshift(1:5); b = ifftshift(1:5); c = fftshift(magic(4)); d = fftshift(magic(3),2);
%% triangles
A = magic(4); a = tril(A); b = triu(A,1); c = tril(A,-2); d = triu(true(2));
%% subscripts
a = sub2ind([3 4],[1 3],[2 4]); [r,c] = ind2sub([3 4],[5;12]); b = sub2ind([2 3 4],2,1,3);
[p,q,s] = ind2sub([2 3 4],17); [u,v] = ind2sub([2 3 4],17);
%% subscript out of range fails
a = sub2ind([2 2],3,1);
%% perms
a = perms([1 2 3]); b = perms('ab');
%% find
a = find([0 1 0 2]); b = find([0;1;1]); c = find([1 0;0 1]); d = find([0 0]); e = find(0); f = find([]);
g = find([0;0]); h = find(zeros(2)); k = find([0 3]);
%% find with a count
x = [0 1 1 0 1]; a = find(x,1); b = find(x,2,'last'); c = find(x,9); d = find(x>1,1);
%% find with several outputs
[r,c,v] = find([0 5;7 0;0 9]); [p,q] = find([0 1 1]); [s,t] = find([0 0;0 1]); n = nonzeros([0 2;3 0]);
m = nnz([1 0 NaN]);
%% sort
[a,k] = sort([3 1 NaN 2 1]); [b,m] = sort([3 1 NaN 3 1],'descend'); c = sort([2 NaN 5],'descend');
d = sort([]); e = sort(4);
%% sort along a dimension
A = [3 1 2;1 1 5]; [a,k] = sort(A); [b,m] = sort(A,2,'descend'); c = sort(A,2);
%% sort of other classes
a = sort('hello'); [b,k] = sort({'pear','Apple','fig'}); c = sort([true false true]);
d = sort(uint8([3 1 2]),'descend'); e = sort([3i -1 2]);
%% sortrows
A = [2 1;1 5;2 0;1 5]; [a,k] = sortrows(A); [b,m] = sortrows(A,-1); c = sortrows(A,[2 -1]);
d = sortrows(['bb';'ab';'aa']); e = sortrows({'b';'a'});
%% issorted
a = issorted([1 2 2]); b = issorted([2 1]); c = issorted([1 2;1 3],'rows');
%% max of a vector
[a,k] = max([1 5 5 2]); [b,m] = min([NaN 3 1]); [c,n] = max([NaN NaN]); d = max([]); [e,p] = max(7);
%% max of a matrix
A = [1 9 NaN;4 2 6]; [a,k] = max(A); [b,m] = min(A,[],2); c = max(A,[],3); d = max(max(A));
e = max(zeros(0,3)); f = max(zeros(1,0));
%% max of two
a = max(2,3); b = min([1 5],3); c = max([1 NaN],[NaN NaN]); d = max([1;4],[2 3]); e = max(int8(3),4.6);
f = min(NaN,1); g = max([],1); h = max(single(1),2);
%% max of other classes
a = max([true false]); b = max('az'); [c,k] = max([1 -3i 2]); d = min(uint8([4 2])); e = max(2i,1);
%% bounds
[a,b] = bounds([3 1 4]); [c,d] = bounds([1 5;2 9],2);
%% unique
a = unique([3 1 3 2]); b = unique([3 1;1 2]); c = unique('hello'); d = unique([NaN 1 NaN]); e = unique(5);
f = unique([true false true]); g = unique(uint8([2 2 1]));
%% unique with indices
[a,k,m] = unique([30;10;30;20],'first'); [b,n] = unique([3;1;3],'last'); k = k(:); m = m(:); n = n(:);
%% unique of rows
[a,k,m] = unique([2 1;1 3;2 1;1 2],'rows','first'); k = k(:); m = m(:);
%% unique and stable
a = unique([3 1 3 2],'stable'); b = unique({'b','a','b'},'stable');
%% unique of text
[a,k,m] = unique({'b';'a';'b';'C'},'first'); k = k(:); m = m(:);
%% ismember
a = ismember(2,[1 2]); b = ismember([1 5;2 7],[7 1]); [c,k] = ismember([4 2 9],[2 3 4]);
d = ismember(NaN,[NaN 1]); e = ismember(1,[]); f = ismember([],[1 2]); g = ismember('abc','cx');
%% ismember of text
a = ismember('b',{'a','b'}); [b,k] = ismember({'x','a'},{'a','b'}); c = ismember({'a';'b'},'a');
%% ismember of rows
[a,k] = ismember([1 2;3 4],[3 4;5 6],'rows');
%% union
a = union([3 1],[2 1]); b = union([3;1],[2;5]); c = union({'b'},{'a','b'});
d = union([1 2;3 4],[1 2;0 0],'rows'); e = union([],[2 1]); f = union([3 1],[2 1],'stable');
%% intersect
[a,k,m] = intersect([5 1 3],[3 4 5]); k = k(:); m = m(:); b = intersect({'a','b'},{'b','c'});
c = intersect([1;2;3],[3;1]); d = intersect([1 2;3 4],[3 4],'rows');
%% setdiff
[a,k] = setdiff([5 1 3 4],[3 9]); k = k(:); b = setdiff(1:4,[]); c = setdiff({'a','b','c'},{'b'});
d = setdiff((1:4)',2); e = setdiff([5 1 3],1,'stable'); f = setdiff(1:3,1:3);
g = setdiff([1 2;3 4],[3 4],'rows');
%% setxor
a = setxor([1 2 3],[3 4]); b = setxor({'a','b'},{'b','c'});
%% histc
[a,k] = histc([1 2 2.5 4 9],1:4); b = histc([1 2;2 3;3 3],1:3); c = histc([1;3],0:3);
%% accumarray
a = accumarray([1;3;1],[10;20;30]); b = accumarray([1 1;2 2;1 1],1);
c = accumarray([1;2;1],[4;5;9],[3 1],@max); d = accumarray([1;3],[4;5],[],@mean,-1);
%% accumarray into a cell
a = accumarray([1;3;1],[4;5;6],[],@(v){sort(v)});
%% bsxfun
a = bsxfun(@minus,magic(3),[1 2 3]); b = bsxfun(@times,[1;2],[3 4]); c = bsxfun(@eq,[1;2],[1 2]);
d = bsxfun(@max,[1 5],[2;3]); e = bsxfun(@(p,q) p+2*q,[1 2],[1;2]);
%% bit operations
a = bitand(12,[10 4]); b = bitor(12,3); c = bitxor(uint8(255),15); d = bitshift(1,[3 -1]);
e = bitshift(uint8(200),1); f = double(bitget(5,1:3)); g = bitset(8,1); h = bitset(uint8(7),2,0);
k = bitcmp(uint8(5)); m = bitand(true,false);
%% bit 0 fails
a = bitget(5,0);
%% divisors
a = gcd(12,[18 -8]); b = lcm(4,6); c = idivide(int32(7),int32(2),'fix');
d = idivide(int32(-7),int32(2),'floor');
%% primes
a = primes(30); b = isprime([0 1 2 9 97]); c = factor(360); d = factor(97); e = isprime(49); f = factor(1);
g = isprime(2);
%% counting
a = factorial([0 5 20]); b = nchoosek(6,2); c = nchoosek([4 5 6],2); d = nchoosek(40,20);
