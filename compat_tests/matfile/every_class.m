% One value of each class that save must keep.
word = "温度 😀";  words = ["a", string(NaN); "", "bcd"];  no_words = strings(0, 3);
sizes = categorical({'S', 'L'; '', 'M'}, {'S', 'M', 'L'}, 'Ordinal', true);
dates = [datetime(2021, 5, 6, 7, 8, 9.123456), NaT];  dates.Format = 'yyyy-MM-dd';
far = datetime(9999, 12, 31, 23, 59, 59.999999);  zoned = datetime(2024, 7, 1, 12, 0, 0, 'TimeZone', 'UTC');
spans = minutes([1.5; NaN]);  quarter = calmonths(3);
T = table([1 2; 3 4], ["x"; "y"], {'p'; 5}, sizes(:, 2), dates', 'RowNames', {'r1', 'r2'});
T.Properties.VariableUnits = {'m', '', '', '', ''};  T.Properties.Description = 'trial';
no_rows = T([], :);  one_row = T(1, :);
TT = timetable(datetime(2020, 1, [1; 2]), int8([1; 2]));
counts = containers.Map({'a', 'b'}, {1, 2});  anything = containers.Map([7 3], {T, "s"});  no_keys = containers.Map;
k = 3;  inner = @(x) k * x;  outer = @(x) inner(x) + T{1, 1}(2);  squash = @tansig;
rng(1);  state = rng;  first_draw = rand;  folds = cvpartition(10, 'KFold', 5);
stream = RandStream('mt19937ar', 'Seed', 2);
model = fitlm([1; 2; 3; 4], [3; 5; 7; 9.5]);
nobody = struct([]);
deep(2).c = {struct('act', squash, 'T', T, 'nobody', nobody), word};
