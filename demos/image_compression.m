% Image compression with a BP network, after Li, Yu and Hou (README.md cites the paper).
% Each 8x8 block of a grey image passes through 32 hidden neurons and is rebuilt from them.
%
%     nntoolbox run demos/image_compression.m

I = imread('data/camera.png');
P = im2col(double(I), [8 8], 'distinct') / 255;
T = P;

net = newff(minmax(P), [32, 64], {'tansig', 'logsig'}, 'trainoss', 'learngd', 'mse');
net.trainParam.goal = 0.001;
net.trainParam.epochs = 20000;
net.trainParam.show = 500;
[net, tr] = train(net, P, T);
Y = sim(net, P);

PSNR = 10 * log10(1 / mse(T - Y));
fprintf('PSNR = %.4f\n', PSNR);
fprintf('SNR = %.4f\n', 10 * log10(sumsqr(T) / sumsqr(T - Y)));

figure('Position', [100 100 1200 400]);
subplot(1, 3, 1), imshow(I), title('Original')
subplot(1, 3, 2), imshow(col2im(Y, [8 8], size(I), 'distinct')), title(sprintf('Rebuilt: PSNR %.2f dB', PSNR))
subplot(1, 3, 3), semilogy(tr.epoch, tr.perf), title('Training error'), xlabel('Epoch'), ylabel('MSE')

% A script runs in its own folder, so this is the folder figures beside demos.
folder = fullfile(fileparts(pwd), 'figures');
[~, ~] = mkdir(folder);
picture = fullfile(folder, 'image_compression.png');
saveas(gcf, picture);
fprintf('The picture is in %s\n', picture);
