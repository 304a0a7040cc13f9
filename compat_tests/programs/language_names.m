%% operators by name
a = ldivide([2 4], 8); b = ctranspose([1i 2]); c = transpose([1i 2]); d = uplus('a'); e = uminus(int8(-128));
f = mldivide([2 0; 0 4], [2; 2]); g = mrdivide([2 2], [2 0; 0 4]); h = mpower([1 1; 0 1], 3); k = colon(1, 2, 6);
%% comparisons by name
a = [lt(1, 2) le(2, 2) gt(1, 2) ge(1, 2) ne(1, 2) eq(1, 2)]; b = [and(1, 0) or(1, 0) not(3)];
c = [plus(1, 2) minus(1, 2) times(2, 3) rdivide(1, 4) power(2, 3) mtimes([1 2], [3; 4])];
%% keywords and names
a = [iskeyword('end') iskeyword('sin')]; b = [isvarname('a1') isvarname('1a') isvarname('for')];
%% old names of text functions
a = regexptranslate('escape', 'a.b*'); b = regexptranslate('wildcard', '*.m'); c = findstr('an', 'banana');
%% colons into an empty matrix
a = []; a(:, :) = 9; b = []; b(:, 1) = 9; c = []; c(:, :) = [1 2];
