% A particle swarm, a struct to each particle.
cost = @(x) sum((x - 0.3) .^ 2 .* (1:8));  shape = [1 8];  options.w = 0.8;  options.c = 1.6;
blank.x = [];  blank.v = [];  blank.cost = [];  blank.best.x = [];  blank.best.cost = [];
swarm = repmat(blank, 40, 1);  leader.x = [];  leader.cost = inf;
for i = 1:40
    swarm(i).x = rand(shape);  swarm(i).v = zeros(shape);  swarm(i).cost = cost(swarm(i).x);
    swarm(i).best.x = swarm(i).x;  swarm(i).best.cost = swarm(i).cost;
    if swarm(i).cost < leader.cost, leader = swarm(i).best; end
end
steps = ceil(8000 * share);  history = zeros(steps, 1);
for t = 1:steps
    for i = 1:numel(swarm)
        swarm(i).v = options.w * swarm(i).v + options.c * rand(shape) .* (swarm(i).best.x - swarm(i).x) ...
            + options.c * rand(shape) .* (leader.x - swarm(i).x);
        swarm(i).x = swarm(i).x + swarm(i).v;
        outside = swarm(i).x < -5 | swarm(i).x > 5;
        swarm(i).v(outside) = -swarm(i).v(outside);
        swarm(i).cost = cost(swarm(i).x);
        if swarm(i).cost < swarm(i).best.cost
            swarm(i).best.x = swarm(i).x;  swarm(i).best.cost = swarm(i).cost;
            if swarm(i).best.cost < leader.cost, leader = swarm(i).best; end
        end
    end
    history(t) = leader.cost;
    disp(['Step ' num2str(t) ': ' num2str(history(t))]);
end
