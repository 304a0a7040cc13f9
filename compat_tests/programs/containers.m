%% cell
a = cell(2);
b = cell(1, 3);
c = cell([2 1]);
d = cell(2, 1, 2);
e = iscell(a);
f = iscell(1);

%% cell2mat
a = cell2mat({1 2; 3 4});
b = cell2mat({[1; 2], [3 4; 5 6]});
c = cell2mat({'ab', 'c'});
d = cell2mat({});
e = cell2mat({[1 2]; [3 4]});
g = cell2mat({true, false});
h = cell2mat({1, [], 2});

%% cell2mat refuses mixed classes
a = cell2mat({1, 'a'});

%% num2cell and mat2cell
x = [1 2 3; 4 5 6];
a = num2cell(x);
b = num2cell(x, 1);
c = num2cell(x, 2);
d = mat2cell(x, [1 1], [2 1]);
e = mat2cell(x, [1 1]);
f = num2cell('ab');
g = num2cell(int8([1 2]));

%% cellfun
c = {1:3, [], 'ab'};
a = cellfun(@numel, c);
b = cellfun('isempty', c);
d = cellfun(@(x) [x x], c, 'UniformOutput', false);
e = cellfun(@(x, y) x + y, {1, 2}, {3, 4});
[m, k] = cellfun(@max, {[1 5 2], [7 3]});
f = cellfun('size', c, 2);
g = cellfun('length', c);
h = cellfun(@numel, {});

%% cellfun refuses results that are not scalar
a = cellfun(@(x) [x x], {1, 2});

%% arrayfun and structfun
a = arrayfun(@(x) x^2, [1 2; 3 4]);
b = arrayfun(@(x) 1:x, 1:3, 'UniformOutput', false);
s = struct('v', {1, 2, 3});
c = arrayfun(@(e) e.v * 2, s);
d = structfun(@(x) x + 1, struct('a', 1, 'b', 2));
e = structfun(@(x) x * 2, struct('a', 1, 'b', 2), 'UniformOutput', false);
f = arrayfun(@(x) x > 1, 1:3);

%% struct
a = struct('x', 1, 'y', 'text');
b = struct('x', {1, 2}, 'y', 0);
c = struct('x', {{1, 2}});
d = size(struct('x', {}));
e = isstruct(b);
f = isempty(struct([]));

%% fields
s = struct('b', 1, 'a', 2);
a = fieldnames(s);
b = isfield(s, 'a');
c = isfield(s, {'a', 'z'});
d = rmfield(s, 'a');
e = orderfields(s);
f = getfield(s, 'a');
g = setfield(s, 'c', 3);
h = isfield(1, 'a');
k = setfield(s, 'c', 'd', 4);

%% structs and cells
s = struct('a', {1, 2}, 'b', {'x', 'y'});
a = struct2cell(s(1));
b = struct2cell(s);
c = cell2struct({1; 2}, {'p', 'q'}, 1);
d = cell2struct({1 2; 3 4}, {'p', 'q'}, 2);

%% map with text keys
m = containers.Map();
m('b') = 2;
m('a') = [1 2];
a = keys(m);
b = values(m);
c = isKey(m, 'a');
d = m.isKey('z');
e = double(m.Count);
f = m('b');
remove(m, 'b');
g = length(m);
h = m.keys();
clear m ans

%% map with number keys
m = containers.Map([3 1], {'c', 'a'});
a = keys(m);
b = m(3);
c = values(m, {1});
n = containers.Map('KeyType', 'double', 'ValueType', 'any');
n(2) = {1};
d = n(2);
clear m n

%% map refuses a missing key
m = containers.Map({'a'}, {1});
a = m('b');

%% growing and shrinking in loops
t = 'a'; u = ''; w = 'ab'; b = false(1, 2); z = [1i 2]; A = []; C = ones(2, 2); q = reshape(1:120, 3, 40); r = q';
word = 'abcdefgh';
for k = 1:5
  t = char(t, repmat('x', 1, k - 1)); u = strvcat(u, repmat('y', 1, 5 - k), ''); w(end + 1, :) = 'cd';
  b(end + 1) = k > 2; z(end + 1) = k; A(k, 1) = k; A(k, 2) = -k; C(:, end + 1) = [k; 0];
  s(k).a(1) = k; s(k).a(2) = 0; s(k).a(3) = 1;
  q(:, 1) = []; q(:, end) = []; q(:, 7) = []; r(end, :) = []; r(end, :) = []; r(end + 1, :) = [k k k]; word(2) = [];
end
a = [s.a]; clear s

%% str2num of plain numbers
a = str2num(['1 -2.5'; '3e2 +4']); b = str2num('1 - 2'); c = str2num(['1 2'; '3  ']); d = str2num(' 7 ');

%% eval of texts that differ in a field or a text
v = [1 2];
for k = 1:3
  eval(['s.f' num2str(k) ' = [''a' num2str(k) ''' ''; b''];']);
  eval(['x' num2str(k) ' = [v'' v.''] + numel(s.f' num2str(k) ');']);
  eval(['y' num2str(k) ' = ''it''''s'';']);
end
