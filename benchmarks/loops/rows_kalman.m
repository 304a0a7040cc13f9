% A Kalman filter that tracks a point in the plane.
F = [1 0 0.1 0; 0 1 0 0.1; 0 0 1 0; 0 0 0 1];  H = [1 0 0 0; 0 1 0 0];
x = zeros(4, 1);  truth = x;  P = eye(4);  surprise = 0;
for k = 1:ceil(share * 1e6)
    truth = 0.999 * F * truth + 0.1 * randn(4, 1);
    x = F * x;  P = F * P * F' + 0.01 * eye(4);
    S = H * P * H' + eye(2);  K = P * H' / S;
    v = H * truth + randn(2, 1) - H * x;
    x = x + K * v;  P = (eye(4) - K * H) * P;
    surprise = surprise + v' * (S \ v) + log(det(S));
end
