% The grey wolf optimiser, with its objective as a handle and a global count of calls.
global calls
calls = 0;
[score, position] = wolves(30, ceil(4000 * share), -5, 5, 20, @(x) rastrigin(x));
function [first_score, first] = wolves(count, steps, low, high, dim, objective)
P = low + rand(count, dim) * (high - low);
first = zeros(1, dim);  second = first;  first_score = inf;  second_score = inf;
for t = 1:steps
    for i = 1:size(P, 1)
        above = P(i, :) > high;  below = P(i, :) < low;
        P(i, :) = P(i, :) .* ~(above + below) + high .* above + low .* below;
        f = objective(P(i, :));
        if f < first_score
            first_score = f;  first = P(i, :);
        elseif f < second_score
            second_score = f;  second = P(i, :);
        end
    end
    a = 2 - t * 2 / steps;
    for i = 1:size(P, 1)
        for j = 1:size(P, 2)
            x1 = first(j) - (2 * a * rand() - a) * abs(2 * rand() * first(j) - P(i, j));
            x2 = second(j) - (2 * a * rand() - a) * abs(2 * rand() * second(j) - P(i, j));
            P(i, j) = (x1 + x2) / 2;
        end
    end
    curve(t) = first_score;
end
end
function f = rastrigin(x)
global calls
calls = calls + 1;
f = sum(x .^ 2 - 10 * cos(2 * pi * x)) + 10 * numel(x);
end
