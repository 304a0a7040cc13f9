% A histogram and a selective blur of an 8-bit image, pixel by pixel.
I = uint8(255 * rand(40, 40));
for pass = 1:ceil(share * 6000)
    h = zeros(1, 256);
    J = I;
    for i = 2:39
        for j = 2:39
            h(double(I(i, j)) + 1) = h(double(I(i, j)) + 1) + 1;
            if I(i, j) > 128
                J(i, j) = I(i - 1, j) / 2 + I(i + 1, j) / 2;
            end
        end
    end
end
