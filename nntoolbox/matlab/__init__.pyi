# `python docs/make_index.py` writes this file.
# ruff: noqa
# fmt: off
from nntoolbox.matlab.arrays.extremes import (
    bounds, max, maxk, min, mink, nanmax, nanmin, range_,
)
from nntoolbox.matlab.arrays.new_arrays import (
    Inf, NaN, blkdiag, diag, eye, false, full, hadamard, hankel, hilb, inf, linspace, logspace, magic, meshgrid, nan,
    ndgrid, ones, pascal, peaks, sparse, spdiags, speye, spones, toeplitz, true, vander, zeros,
)
from nntoolbox.matlab.arrays.numeric_classes import (
    cast, complex, double, eps, flintmax, i, int16, int32, int64, int8, intmax, intmin, j, logical, pi, realmax,
    realmin, single, typecast, uint16, uint32, uint64, uint8,
)
from nntoolbox.matlab.arrays.predicates import (
    class_, height, isa, iscolumn, isdiag, isempty, isequal, isequaln, isequalwithequalnans, isfinite, isfloat, isinf,
    isinteger, islogical, ismatrix, isnan, isnumeric, isreal, isrow, isscalar, issparse, issymmetric, isvector, length,
    ndims, numel, size, width,
)
from nntoolbox.matlab.arrays.rearranging import (
    buffer, circshift, fftshift, flip, flipdim, fliplr, flipud, ifftshift, ind2sub, ipermute, perms, permute, repelem,
    repmat, reshape, rot90, shiftdim, squeeze, sub2ind, tril, triu,
)
from nntoolbox.matlab.arrays.reductions import (
    all, any, cummax, cummin, cumprod, cumsum, diff, geomean, harmmean, mape, mean, nanmean, nansum, nnz, prod, rms,
    rmse, sum, xor,
)
from nntoolbox.matlab.arrays.sets import (
    intersect, ismember, setdiff, setxor, union, unique,
)
from nntoolbox.matlab.arrays.sorting import (
    find, issorted, nonzeros, sort, sortrows,
)
from nntoolbox.matlab.characters.building import (
    blanks, cellstr, char, convertCharsToStrings, convertStringsToChars, isStringScalar, iscellstr, ischar, isletter,
    isspace, isstr, isstring, isstrprop, makeValidName, newline, setstr, str2mat, string, strings, strlength, strvcat,
)
from nntoolbox.matlab.characters.joining import (
    append, compose, strcat, strjoin,
)
from nntoolbox.matlab.characters.number_text import (
    base2dec, bin2dec, dec2base, dec2bin, dec2hex, hex2dec, int2str, mat2str, num2str, str2double,
)
from nntoolbox.matlab.characters.printf import (
    sprintf,
)
from nntoolbox.matlab.characters.regexp import (
    regexp, regexpi, regexprep, regexptranslate,
)
from nntoolbox.matlab.characters.scanning import (
    sscanf,
)
from nntoolbox.matlab.characters.searching import (
    contains, count, endsWith, erase, findstr, matches, replace, startsWith, strcmp, strcmpi, strfind, strmatch,
    strncmp, strncmpi, strrep, validatestring,
)
from nntoolbox.matlab.characters.splitting import (
    extractAfter, extractBefore, extractBetween, insertAfter, insertBefore, split, splitlines, strsplit, strtok,
)
from nntoolbox.matlab.characters.trimming import (
    deblank, lower, pad, reverse, strip, strjust, strtrim, upper,
)
from nntoolbox.matlab.containers.argument_checks import (
    conformArgument, mustBeA, mustBeFile, mustBeFinite, mustBeFloat, mustBeFolder, mustBeGreaterThan,
    mustBeGreaterThanOrEqual, mustBeInRange, mustBeInteger, mustBeLessThan, mustBeLessThanOrEqual, mustBeMatrix,
    mustBeMember, mustBeNegative, mustBeNonNan, mustBeNonempty, mustBeNonnegative, mustBeNonpositive, mustBeNonzero,
    mustBeNonzeroLengthText, mustBeNumeric, mustBeNumericOrLogical, mustBePositive, mustBeReal, mustBeScalarOrEmpty,
    mustBeText, mustBeTextScalar, mustBeVector, nameValueArguments,
)
from nntoolbox.matlab.containers.categoricals import (
    addcats, categorical, categories, countcats, iscategorical, iscategory, isordinal, isprotected, isundefined,
    mergecats, onehotdecode, onehotencode, removecats, renamecats, reordercats, setcats,
)
from nntoolbox.matlab.containers.cellfun import (
    arrayfun, cellfun, structfun,
)
from nntoolbox.matlab.containers.cells import (
    cell, cell2mat, celldisp, iscell, mat2cell, num2cell,
)
from nntoolbox.matlab.containers.input_parser import (
    addOptional, addParamValue, addParameter, addRequired, inputParser, parse, validateattributes,
)
from nntoolbox.matlab.containers.map_functions import (
    Map, isKey, keys, remove, values,
)
from nntoolbox.matlab.containers.missing_value import (
    missing,
)
from nntoolbox.matlab.containers.structs import (
    cell2struct, fieldnames, getfield, isfield, isobject, isprop, isstruct, orderfields, rmfield, setfield, struct,
    struct2cell,
)
from nntoolbox.matlab.containers.table_editing import (
    addvars, convertvars, head, mergevars, movevars, removevars, renamevars, splitvars, summary, tail, vartype,
)
from nntoolbox.matlab.containers.table_groups import (
    groupcounts, groupsummary, rowfun, varfun,
)
from nntoolbox.matlab.containers.table_joins import (
    innerjoin, join, outerjoin,
)
from nntoolbox.matlab.containers.tables import (
    array2table, array2timetable, cell2table, istable, istimetable, struct2table, table, table2array, table2cell,
    table2struct, table2timetable, timetable, timetable2table,
)
from nntoolbox.matlab.dates.date_parts import (
    dateshift, day, hms, hour, isweekend, minute, month, quarter, second, timeofday, week, year, ymd,
)
from nntoolbox.matlab.dates.datetime_arrays import (
    NaT, convertTo, datetime, exceltime, isdatetime, isnat, juliandate, posixtime, yyyymmdd,
)
from nntoolbox.matlab.dates.durations import (
    between, caldays, caldiff, calendarDuration, calmonths, calquarters, calweeks, calyears, days, duration, hours,
    isbetween, iscalendarduration, isduration, milliseconds, minutes, seconds, years,
)
from nntoolbox.matlab.dates.serial_dates import (
    addtodate, clock, date, datenum, datestr, datevec, eomday, etime, now, weekday,
)
from nntoolbox.matlab.dates.timetables import (
    retime, timerange,
)
from nntoolbox.matlab.environment.cleanup import (
    onCleanup,
)
from nntoolbox.matlab.environment.deleting import (
    delete,
)
from nntoolbox.matlab.environment.desktop import (
    audioplayer, beep, canUseGPU, clc, closeAllViews, commandwindow, computer, copygraphics, dbclear, dbstop, dos, echo,
    edit, exit, feature, gather, gcp, getenv, gpuArray, gpuDeviceCount, home, isdeployed, ismac, ispc, isunix,
    matlabpool, maxNumCompThreads, more, nntwarn, openvar, pack, parpool, play, playblocking, profile, quit, rehash,
    savepath, setenv, snapnow, sound, soundsc, system, unix, usejava, wavplay, web, winopen,
)
from nntoolbox.matlab.environment.diary_file import (
    diary,
)
from nntoolbox.matlab.environment.help_pages import (
    doc, help, lookfor,
)
from nntoolbox.matlab.environment.prompts import (
    input, inputdlg, keyboard, menu, pause, questdlg, uigetdir, uigetfile, uiputfile,
)
from nntoolbox.matlab.environment.timers import (
    cputime, tic, timeit, toc,
)
from nntoolbox.matlab.environment.versions import (
    isMATLABReleaseOlderThan, license, matlabroot, ver, verLessThan, version,
)
from nntoolbox.matlab.files.audio import (
    audioinfo, audioread, audiowrite, wavread, wavwrite,
)
from nntoolbox.matlab.files.excel import (
    sheetnames, xlsfinfo, xlsread, xlswrite,
)
from nntoolbox.matlab.files.exporting import (
    writecell, writelines, writematrix, writetable, writetimetable,
)
from nntoolbox.matlab.files.folders import (
    cd, copyfile, dir, fileparts, filesep, fullfile, isdir, isfile, isfolder, ls, mkdir, movefile, pathsep, pwd, rmdir,
    tempdir, tempname,
)
from nntoolbox.matlab.files.fopen import (
    fclose, feof, ferror, fgetl, fgets, fileread, fopen, fprintf, fread, frewind, fscanf, fseek, ftell, fwrite,
    readlines,
)
from nntoolbox.matlab.files.import_options import (
    delimitedTextImportOptions, setvaropts, setvartype, spreadsheetImportOptions,
)
from nntoolbox.matlab.files.importdata import (
    importdata,
)
from nntoolbox.matlab.files.load_save import (
    load, save,
)
from nntoolbox.matlab.files.numeric_text import (
    csvread, csvwrite, dlmread, dlmwrite,
)
from nntoolbox.matlab.files.readtable import (
    detectImportOptions, readcell, readmatrix, readtable, readtimetable,
)
from nntoolbox.matlab.files.search_path import (
    addpath, genpath, path, rmpath,
)
from nntoolbox.matlab.files.textscan import (
    strread, textread, textscan,
)
from nntoolbox.matlab.files.which import (
    type, which,
)
from nntoolbox.matlab.graphics.boxplots import (
    boxchart, boxplot, violinplot,
)
from nntoolbox.matlab.graphics.charts import (
    area, bar, bar3, barh, bubblechart, pie, pie3, polarscatter, scatter, scatter3, swarmchart,
)
from nntoolbox.matlab.graphics.controls import (
    brighten, camlight, campos, camproj, camva, camzoom, colordef, datacursormode, errordlg, gaplotdistance,
    gaplotexpectation, gaplotrange, gaplotselection, gaplotstopping, ginput, gtext, helpdlg, impixelinfo, light,
    lightangle, lighting, material, movegui, movie, msgbox, opengl, orient, pan, plotedit, propedit, refresh, rotate3d,
    truesize, uicontrol, uimenu, uiwait, waitbar, waitforbuttonpress, warndlg, whitebg, zoom,
)
from nntoolbox.matlab.graphics.curves import (
    addpoints, animatedline, clearpoints, comet, comet3, errorbar, line, loglog, plot, plot3, plotyy, polar, polarplot,
    quiver, quiver3, refline, semilogx, semilogy, stairs, stem, stem3, xline, yline,
)
from nntoolbox.matlab.graphics.diagnostics import (
    dendrogram, gaplotbestf, gaplotbestindiv, normplot, pareto, probplot, pswplotbestf, qqplot,
)
from nntoolbox.matlab.graphics.formulas import (
    ezcontour, ezcontourf, ezmesh, ezmeshc, ezplot, ezplot3, ezpolar, ezsurf, ezsurfc, fcontour, fimplicit, fmesh,
    fplot, fplot3, fsurf,
)
from nntoolbox.matlab.graphics.get_set import (
    allchild, ancestor, copyobj, findall, findobj, fontname, fontsize, get, getappdata, gobjects, handle, isappdata,
    isgraphics, ishandle, ishghandle, isvalid, reset, rmappdata, set, setappdata, uistack,
)
from nntoolbox.matlab.graphics.grouped_plots import (
    biplot, corrplot, gplotmatrix, gscatter, parallelcoords, plotmatrix,
)
from nntoolbox.matlab.graphics.heatmaps import (
    confusionchart, heatmap, sortClasses,
)
from nntoolbox.matlab.graphics.histograms import (
    hist, histogram, imhist, polarhistogram,
)
from nntoolbox.matlab.graphics.imshow import (
    autumn, bone, colormap, cool, copper, flag, gray, hot, hsv, image, imagesc, imshow, jet, lines, montage, parula,
    pink, prism, sky, spring, spy, subimage, summer, turbo, white, winter,
)
from nntoolbox.matlab.graphics.labels import (
    annotation, colorbar, legend, sgtitle, subtitle, suptitle, text, title, xlabel, ylabel, zlabel,
)
from nntoolbox.matlab.graphics.movies import (
    VideoWriter, open_, writeVideo,
)
from nntoolbox.matlab.graphics.rulers import (
    axis, box, caxis, clim, colororder, daspect, datetick, grid, linkaxes, pbaspect, rlim, rticklabels, rticks,
    thetalim, thetaticklabels, thetaticks, view, xlim, xtickangle, xtickformat, xticklabels, xticks, ylim, ytickangle,
    ytickformat, yticklabels, yticks, zlim, ztickangle, ztickformat, zticklabels, zticks,
)
from nntoolbox.matlab.graphics.saveas import (
    export_fig, exportgraphics, frame2im, getframe, hgsave, print_, saveas, savefig,
)
from nntoolbox.matlab.graphics.statistical_plots import (
    cdfplot, histfit, lsline, rcoplot,
)
from nntoolbox.matlab.graphics.subplots import (
    nexttile, subplot, tiledlayout,
)
from nntoolbox.matlab.graphics.surfaces import (
    alpha, clabel, contour, contour3, contourf, cylinder, fill, fill3, hidden, mesh, meshc, meshz, patch, pcolor,
    rectangle, shading, sphere, surf, surface, surfc, surfl, trimesh, trisurf, waterfall,
)
from nntoolbox.matlab.graphics.uitable import (
    uitable,
)
from nntoolbox.matlab.graphics.vector_plots import (
    compass, ellipsoid, feather, gplot, rgbplot, rose, triplot, voronoi,
)
from nntoolbox.matlab.graphics.windows import (
    axes, cla, clf, close, drawnow, figure, gca, gcf, groot, hold, ishold, newplot, polaraxes, shg, yyaxis,
)
from nntoolbox.matlab.images.block_processing import (
    blkproc, blockproc, col2im, dct2, dctmtx, idct2, im2col,
)
from nntoolbox.matlab.images.edges import (
    edge,
)
from nntoolbox.matlab.images.filters import (
    fspecial, imfilter, imgaussfilt, medfilt2, wiener2,
)
from nntoolbox.matlab.images.geometry import (
    imcrop, imresize, imrotate, padarray,
)
from nntoolbox.matlab.images.image_classes import (
    gray2ind, hsv2rgb, im2double, im2gray, im2single, im2uint16, im2uint8, imcomplement, ind2gray, ind2rgb, mat2gray,
    rgb2gray, rgb2hsv, rgb2ycbcr, ycbcr2rgb,
)
from nntoolbox.matlab.images.image_features import (
    colfilt, entropyfilt, extractHOGFeatures, extractLBPFeatures, imgradient, imgradientxy, nlfilter, ordfilt2, radon,
    rangefilt, stdfilt,
)
from nntoolbox.matlab.images.imread import (
    imfinfo, imread,
)
from nntoolbox.matlab.images.imwrite import (
    imwrite,
)
from nntoolbox.matlab.images.measures import (
    corr2, imabsdiff, imadd, imdivide, immse, immultiply, imsubtract, mean2, psnr, ssim, std2,
)
from nntoolbox.matlab.images.morphology import (
    bwareafilt, bwareaopen, bwlabel, bwperim, getnhood, imbothat, imclose, imdilate, imerode, imopen, imtophat, strel,
)
from nntoolbox.matlab.images.quantising import (
    grayslice, imlincomb, imquantize, lab2rgb, label2rgb, ntsc2rgb, rgb2ind, rgb2lab, rgb2ntsc,
)
from nntoolbox.matlab.images.reconstruction import (
    bwarea, bwboundaries, bwconncomp, bwdist, bweuler, imclearborder, imextendedmax, imextendedmin, imfill, imhmax,
    imhmin, imreconstruct, imregionalmax, imregionalmin, poly2mask, watershed,
)
from nntoolbox.matlab.images.regions import (
    regionprops,
)
from nntoolbox.matlab.images.textures import (
    graycomatrix, graycoprops,
)
from nntoolbox.matlab.images.thinning import (
    bwmorph,
)
from nntoolbox.matlab.images.tones import (
    entropy, graythresh, histeq, im2bw, imadjust, imbinarize, imnoise, stretchlim,
)
from nntoolbox.matlab.language.concatenation import (
    cat, horzcat, vertcat,
)
from nntoolbox.matlab.language.control import (
    deal, nargchk, narginchk, nargoutchk,
)
from nntoolbox.matlab.language.display import (
    disp, display, format,
)
from nntoolbox.matlab.language.elementwise import (
    and_, eq, ge, gt, ldivide, le, lt, minus, ne, not_, or_, plus, power, rdivide, times, uminus, uplus,
)
from nntoolbox.matlab.language.exceptions import (
    MException, assert_, error, getReport, lasterr, lasterror, lastwarn, rethrow, throw, warning,
)
from nntoolbox.matlab.language.function_handles import (
    feval, func2str, functions, iskeyword, isvarname,
)
from nntoolbox.matlab.language.matrix_operators import (
    ctranspose, mldivide, mpower, mrdivide, mtimes, transpose,
)
from nntoolbox.matlab.language.ranges import (
    colon,
)
from nntoolbox.matlab.language.workspace import (
    clear, clearvars, who, whos,
)
from nntoolbox.matlab.learners.arima_models import (
    aicbic, arima,
)
from nntoolbox.matlab.learners.bagging import (
    TreeBagger,
)
from nntoolbox.matlab.learners.bayes_classifiers import (
    classify, fitcdiscr, fitcnb, templateDiscriminant, templateNaiveBayes,
)
from nntoolbox.matlab.learners.bayesian_search import (
    bayesopt, optimizableVariable,
)
from nntoolbox.matlab.learners.classperf import (
    classperf,
)
from nntoolbox.matlab.learners.cluster_quality import (
    evalclusters, silhouette,
)
from nntoolbox.matlab.learners.clustering import (
    cluster, dbscan, fcm, kmeans, linkage,
)
from nntoolbox.matlab.learners.decision_trees import (
    fitctree, fitrtree, templateTree,
)
from nntoolbox.matlab.learners.dense_networks import (
    fitcnet, fitrnet,
)
from nntoolbox.matlab.learners.embedding import (
    tsne,
)
from nntoolbox.matlab.learners.ensembles import (
    fitcensemble, fitensemble, fitrensemble,
)
from nntoolbox.matlab.learners.feature_ranking import (
    fscchi2, fscmrmr, fscnca, fsrftest, fsrmrmr, fsrnca, relieff,
)
from nntoolbox.matlab.learners.feature_selection import (
    sequentialfs,
)
from nntoolbox.matlab.learners.gaussian_process import (
    fitrgp,
)
from nntoolbox.matlab.learners.generalized_models import (
    glmfit, glmval, mnrfit, mnrval,
)
from nntoolbox.matlab.learners.linear_models import (
    fitlm,
)
from nntoolbox.matlab.learners.model_methods import (
    bestPoint, coefCI, compact, crossval, cvloss, estimate, fitPosterior, fitSVMPosterior, forecast, infer, kfoldLoss,
    kfoldPredict, loss, margin, oobError, oobLoss, oobPermutedPredictorImportance, oobPredict, plotResiduals, predict,
    predictorImportance, quantilePredict, resubLoss, resubPredict,
)
from nntoolbox.matlab.learners.neighbours import (
    fitcknn, templateKNN,
)
from nntoolbox.matlab.learners.old_spellings import (
    ClassificationDiscriminant, ClassificationKNN, ClassificationTree, LinearModel, NaiveBayes, RegressionTree,
    knnclassify,
)
from nntoolbox.matlab.learners.output_codes import (
    fitcecoc,
)
from nntoolbox.matlab.learners.partial_dependence import (
    partialDependence, plotPartialDependence,
)
from nntoolbox.matlab.learners.point_distances import (
    knnsearch, mahal, pdist, pdist2, squareform,
)
from nntoolbox.matlab.learners.regression_models import (
    fitglm, fitnlm, stepwisefit, stepwiselm,
)
from nntoolbox.matlab.learners.shrinkage import (
    lasso, lassoPlot, plsregress,
)
from nntoolbox.matlab.learners.support_vectors import (
    fitcsvm, fitrsvm, svmclassify, templateSVM,
)
from nntoolbox.matlab.linear_algebra.factorizations import (
    chol, eig, eigs, hess, lu, null, qr, rref, schur, svd, svds,
)
from nntoolbox.matlab.linear_algebra.matrix_functions import (
    cond, cross, det, dot, expm, inv, kron, linsolve, logm, lsqminnorm, norm, orth, pagemtimes, pinv, rank, rcond,
    sqrtm, trace, vecnorm,
)
from nntoolbox.matlab.linear_algebra.special_matrices import (
    compan, invhilb, lyap, normest, subspace, sylvester, wilkinson,
)
from nntoolbox.matlab.mathematics.angles_and_ratios import (
    rat, wrapTo180, wrapTo2Pi, wrapTo360, wrapToPi,
)
from nntoolbox.matlab.mathematics.calculus import (
    cumtrapz, dblquad, del2, gradient, integral, integral2, quad, quadgk, quadl, quadv, trapz,
)
from nntoolbox.matlab.mathematics.coordinates import (
    cart2pol, cart2sph, convhull, delaunay, inpolygon, pol2cart, polyarea, sph2cart,
)
from nntoolbox.matlab.mathematics.differential_equations import (
    deval, ode113, ode15s, ode23, ode23s, ode45,
)
from nntoolbox.matlab.mathematics.elementary import (
    abs, acos, acosd, acosh, acot, acoth, acsc, acsch, angle, asec, asech, asin, asind, asinh, atan, atan2, atan2d,
    atand, atanh, ceil, conj, cos, cosd, cosh, cot, cotd, coth, csc, csch, deg2rad, exp, expm1, fix, floor, hypot, imag,
    log, log10, log1p, log2, mod, nextpow2, nthroot, pow2, rad2deg, real, rem, round, roundn, sec, sech, sign, sin,
    sinc, sind, sinh, sqrt, tan, tand, tanh, unwrap,
)
from nntoolbox.matlab.mathematics.fields import (
    curl, divergence, interp3, interpft, interpn,
)
from nntoolbox.matlab.mathematics.integers import (
    bi2de, bitand, bitcmp, bitget, bitor, bitset, bitshift, bitxor, de2bi, factor, factorial, gcd, idivide, isprime,
    lcm, nchoosek, primes,
)
from nntoolbox.matlab.mathematics.interpolants import (
    griddedInterpolant, scatteredInterpolant,
)
from nntoolbox.matlab.mathematics.interpolation import (
    griddata, interp1, interp1q, interp2, makima, mkpp, pchip, ppval, spline,
)
from nntoolbox.matlab.mathematics.polynomials import (
    deconv, poly, polyder, polyfit, polyint, polyval, polyvalm, roots,
)
from nntoolbox.matlab.mathematics.real_functions import (
    cospi, ismembertol, reallog, realpow, realsqrt, sinpi, uniquetol,
)
from nntoolbox.matlab.mathematics.solver_options import (
    odeset, optimset, statset,
)
from nntoolbox.matlab.mathematics.special import (
    besseli, besselj, besselk, bessely, beta, betainc, betaln, db2mag, db2pow, erf, erfc, erfcinv, erfcx, erfinv,
    expint, gamma, gammainc, gammaln, gaussmf, gbellmf, heaviside, humps, mag2db, pow2db, psi, sigmf, trapmf, trimf,
)
from nntoolbox.matlab.optimisation.annealing import (
    acceptancesa, annealingboltz, annealingfast, saplotbestf, saplotbestx, saplotf, saplottemperature, saplotx,
    simulannealbnd, temperatureboltz, temperatureexp, temperaturefast,
)
from nntoolbox.matlab.optimisation.curve_fits import (
    cfit, coeffnames, coeffvalues, confint, fit, fitoptions, fittype, predint, prepareCurveData,
)
from nntoolbox.matlab.optimisation.ga_operators import (
    crossoverarithmetic, crossoverheuristic, crossoverintermediate, crossoverlaplace, crossoverscattered,
    crossoversinglepoint, crossovertwopoint, fitscalingprop, fitscalingrank, fitscalingshiftlinear, fitscalingtop,
    gacreationuniform, mutationadaptfeasible, mutationgaussian, mutationpower, mutationuniform, selectionremainder,
    selectionroulette, selectionstochunif, selectiontournament, selectionuniform,
)
from nntoolbox.matlab.optimisation.ga_plots import (
    gaplotscorediversity, gaplotscores,
)
from nntoolbox.matlab.optimisation.genetic import (
    ga, particleswarm,
)
from nntoolbox.matlab.optimisation.pareto import (
    gamultiobj, gaplotpareto,
)
from nntoolbox.matlab.optimisation.pattern_search import (
    patternsearch,
)
from nntoolbox.matlab.optimisation.search_options import (
    gaoptimset, optimoptions, psoptimset, saoptimset,
)
from nntoolbox.matlab.optimisation.solvers import (
    bintprog, fmin, fminbnd, fmincon, fmins, fminsearch, fminunc, fsolve, fzero, intlinprog, linprog, lsqcurvefit,
    lsqnonlin, lsqnonneg, nlinfit, quadprog,
)
from nntoolbox.matlab.signals.denoising import (
    ddencmp, thselect, wbmpen, wden, wdencmp, wnoisest, wthcoef, wthcoef2, wthresh,
)
from nntoolbox.matlab.signals.filter_design import (
    bandpass, bandstop, butter, buttord, cheb1ord, cheb2ord, cheby1, cheby2, ellip, ellipord, fir1, freqz, highpass,
    lowpass, residue, ss2tf, tf2ss, tf2zp, zp2tf,
)
from nntoolbox.matlab.signals.filtering import (
    conv, conv2, convn, detrend, dlsim, downsample, filter, filter2, filtfilt, findpeaks, sawtooth, square, upsample,
    xcorr, xcov,
)
from nntoolbox.matlab.signals.fourier import (
    bartlett, blackman, boxcar, dct, fft, fft2, fftn, gausswin, hamming, hann, hanning, hilbert, idct, ifft, ifft2,
    ifftn, kaiser, rectwin, triang,
)
from nntoolbox.matlab.signals.redundant_wavelets import (
    centfrq, cwt, imodwt, modwt, modwtmra, scal2frq,
)
from nntoolbox.matlab.signals.resampling import (
    chirp, decimate, dtw, emd, envelope, resample, vmd,
)
from nntoolbox.matlab.signals.spectra import (
    aryule, bandpower, levinson, lpc, meanfreq, peak2peak, peak2rms, periodogram, pwelch, rceps, rssq, snr, spectrogram,
)
from nntoolbox.matlab.signals.transfer_functions import (
    c2d, feedback, lsim, step, tf, tfdata,
)
from nntoolbox.matlab.signals.wavelet_packets import (
    leaves, wenergy, wentropy, wpcoef, wpdec, wprcoef, wprec,
)
from nntoolbox.matlab.signals.wavelets import (
    appcoef, appcoef2, detcoef, detcoef2, dwt, dwt2, dwtmode, idwt, idwt2, upcoef, upcoef2, wavedec, wavedec2, wavefun,
    waverec, waverec2, wcodemat, wfilters, wkeep, wmaxlev, wrcoef, wrcoef2,
)
from nntoolbox.matlab.signals.wdenoise import (
    wdenoise,
)
from nntoolbox.matlab.statistics.binning import (
    discretize, histc, histcounts,
)
from nntoolbox.matlab.statistics.cleaning import (
    fillmissing, ismissing, rmmissing, standardizeMissing,
)
from nntoolbox.matlab.statistics.correlation import (
    corr, corrcoef, cov, pca, pcacov, princomp, regress,
)
from nntoolbox.matlab.statistics.descriptive import (
    iqr, kurtosis, mad, median, mode, moment, nanmedian, nanstd, nanvar, normalize, prctile, quantile, rescale,
    skewness, std, tiedrank, var, zscore,
)
from nntoolbox.matlab.statistics.distribution_objects import (
    expfit, fitdist, gamfit, lognfit, makedist, negloglik, paramci, poissfit, truncate, wblfit,
)
from nntoolbox.matlab.statistics.distributions import (
    betacdf, betainv, betapdf, betarnd, binocdf, binoinv, binopdf, binornd, cdf, chi2cdf, chi2inv, chi2pdf, chi2rnd,
    evcdf, evinv, evpdf, evrnd, expcdf, expinv, exppdf, exprnd, fcdf, finv, fpdf, frnd, gamcdf, gaminv, gampdf, gamrnd,
    geocdf, geoinv, geopdf, geornd, icdf, logncdf, logninv, lognpdf, lognrnd, mvnpdf, mvnrnd, normcdf, norminv, normpdf,
    normrnd, pdf, poisscdf, poissinv, poisspdf, poissrnd, random, raylcdf, raylinv, raylpdf, raylrnd, tcdf, tinv, tpdf,
    trnd, unidcdf, unidinv, unidpdf, unidrnd, unifcdf, unifinv, unifpdf, unifrnd, wblcdf, wblinv, wblpdf, wblrnd,
)
from nntoolbox.matlab.statistics.estimates import (
    autocorr, ksdensity, lagmatrix, normfit, parcorr, perfcurve, ridge, ttest, ttest2,
)
from nntoolbox.matlab.statistics.experiments import (
    bootstrp, combnk, ff2n, fullfact, islocalmax, islocalmin,
)
from nntoolbox.matlab.statistics.fuzzy_steps import (
    distfcm, initfcm, stepfcm,
)
from nntoolbox.matlab.statistics.grouping import (
    accumarray, bsxfun, confusionmat, crosstab, dummyvar, findgroups, grp2idx, splitapply, tabulate,
)
from nntoolbox.matlab.statistics.hypothesis_tests import (
    anova1, ecdf, jbtest, kruskalwallis, kstest, kstest2, lillietest, ranksum, signrank, vartest2,
)
from nntoolbox.matlab.statistics.moving_statistics import (
    movmax, movmean, movmedian, movmin, movprod, movstd, movsum, movvar,
)
from nntoolbox.matlab.statistics.multivariate import (
    boxcox, cmdscale, corrcov, nancov, partialcorr, polyconf, robustfit, trimmean,
)
from nntoolbox.matlab.statistics.outliers import (
    filloutliers, isoutlier, rmoutliers,
)
from nntoolbox.matlab.statistics.partitions import (
    crossvalind, cvpartition, repartition, test, training,
)
from nntoolbox.matlab.statistics.sampling import (
    RandStream, awgn, datasample, lhsdesign, randint, randsample, randsrc, sprand, sprandn, wgn,
)
from nntoolbox.matlab.statistics.series_tests import (
    adftest, crosscorr, hampel, kpsstest, lbqtest, nlparci,
)
from nntoolbox.matlab.statistics.smoothing import (
    medfilt1, sgolayfilt, smooth, smoothdata,
)
from nntoolbox.matlab.third_party.gaot import (
    ga_gaot, gaot, gaot_ga, gaotga, initializega, initializeoga,
)
from nntoolbox.matlab.third_party.gaot_operators import (
    arithXover, b2f, binaryMutation, boundaryMutation, calcbits, f2b, heuristicXover, maxGenTerm, multiNonUnifMutation,
    nonUnifMutation, normGeomSelect, optMaxGenTerm, roulette, simpleXover, tournSelect, unifMutation,
)
from nntoolbox.matlab.third_party.gaot_orders import (
    adjswapMutation, cyclicXover, enhancederXover, erXover, inversionMutation, linerorderXover, orderbasedXover,
    partmapXover, shiftMutation, singleptXover, swapMutation, threeswapMutation, uniformXover,
)
from nntoolbox.matlab.third_party.libsvm import (
    libsvmpredict, libsvmread, libsvmtrain, svmpredict, svmtrain,
)
from nntoolbox.matlab.third_party.lssvm import (
    initlssvm, plotlssvm, simlssvm, trainlssvm, tunelssvm,
)
from nntoolbox.matlab.third_party.random_forests import (
    classRF_predict, classRF_train, regRF_predict, regRF_train,
)
from nntoolbox.matlab.third_party.sheffield_coding import (
    bs2rv, crtbase, crtbp, crtrp, rep,
)
from nntoolbox.matlab.third_party.sheffield_selection import (
    migrate, ranking, reins, rws, scaling, select, sus,
)
from nntoolbox.matlab.third_party.sheffield_variation import (
    mut, mutate, mutbga, recdis, recint, reclin, recmut, recombin, xovdp, xovdprs, xovmp, xovsh, xovshrs, xovsp,
    xovsprs,
)

__all__ = [
    "ClassificationDiscriminant", "ClassificationKNN", "ClassificationTree", "Inf", "LinearModel", "MException", "Map",
    "NaN", "NaT", "NaiveBayes", "RandStream", "RegressionTree", "TreeBagger", "VideoWriter", "abs", "acceptancesa",
    "accumarray", "acos", "acosd", "acosh", "acot", "acoth", "acsc", "acsch", "addOptional", "addParamValue",
    "addParameter", "addRequired", "addcats", "addpath", "addpoints", "addtodate", "addvars", "adftest",
    "adjswapMutation", "aicbic", "all", "allchild", "alpha", "ancestor", "and_", "angle", "animatedline",
    "annealingboltz", "annealingfast", "annotation", "anova1", "any", "appcoef", "appcoef2", "append", "area", "arima",
    "arithXover", "array2table", "array2timetable", "arrayfun", "aryule", "asec", "asech", "asin", "asind", "asinh",
    "assert_", "atan", "atan2", "atan2d", "atand", "atanh", "audioinfo", "audioplayer", "audioread", "audiowrite",
    "autocorr", "autumn", "awgn", "axes", "axis", "b2f", "bandpass", "bandpower", "bandstop", "bar", "bar3", "barh",
    "bartlett", "base2dec", "bayesopt", "beep", "besseli", "besselj", "besselk", "bessely", "bestPoint", "beta",
    "betacdf", "betainc", "betainv", "betaln", "betapdf", "betarnd", "between", "bi2de", "bin2dec", "binaryMutation",
    "binocdf", "binoinv", "binopdf", "binornd", "bintprog", "biplot", "bitand", "bitcmp", "bitget", "bitor", "bitset",
    "bitshift", "bitxor", "blackman", "blanks", "blkdiag", "blkproc", "blockproc", "bone", "bootstrp",
    "boundaryMutation", "bounds", "box", "boxcar", "boxchart", "boxcox", "boxplot", "brighten", "bs2rv", "bsxfun",
    "bubblechart", "buffer", "butter", "buttord", "bwarea", "bwareafilt", "bwareaopen", "bwboundaries", "bwconncomp",
    "bwdist", "bweuler", "bwlabel", "bwmorph", "bwperim", "c2d", "calcbits", "caldays", "caldiff", "calendarDuration",
    "calmonths", "calquarters", "calweeks", "calyears", "camlight", "campos", "camproj", "camva", "camzoom",
    "canUseGPU", "cart2pol", "cart2sph", "cast", "cat", "categorical", "categories", "caxis", "cd", "cdf", "cdfplot",
    "ceil", "cell", "cell2mat", "cell2struct", "cell2table", "celldisp", "cellfun", "cellstr", "centfrq", "cfit",
    "char", "cheb1ord", "cheb2ord", "cheby1", "cheby2", "chi2cdf", "chi2inv", "chi2pdf", "chi2rnd", "chirp", "chol",
    "circshift", "cla", "clabel", "classRF_predict", "classRF_train", "class_", "classify", "classperf", "clc", "clear",
    "clearpoints", "clearvars", "clf", "clim", "clock", "close", "closeAllViews", "cluster", "cmdscale", "coefCI",
    "coeffnames", "coeffvalues", "col2im", "colfilt", "colon", "colorbar", "colordef", "colormap", "colororder",
    "combnk", "comet", "comet3", "commandwindow", "compact", "compan", "compass", "complex", "compose", "computer",
    "cond", "confint", "conformArgument", "confusionchart", "confusionmat", "conj", "contains", "contour", "contour3",
    "contourf", "conv", "conv2", "convertCharsToStrings", "convertStringsToChars", "convertTo", "convertvars",
    "convhull", "convn", "cool", "copper", "copyfile", "copygraphics", "copyobj", "corr", "corr2", "corrcoef",
    "corrcov", "corrplot", "cos", "cosd", "cosh", "cospi", "cot", "cotd", "coth", "count", "countcats", "cov",
    "cputime", "cross", "crosscorr", "crossoverarithmetic", "crossoverheuristic", "crossoverintermediate",
    "crossoverlaplace", "crossoverscattered", "crossoversinglepoint", "crossovertwopoint", "crosstab", "crossval",
    "crossvalind", "crtbase", "crtbp", "crtrp", "csc", "csch", "csvread", "csvwrite", "ctranspose", "cummax", "cummin",
    "cumprod", "cumsum", "cumtrapz", "curl", "cvloss", "cvpartition", "cwt", "cyclicXover", "cylinder", "daspect",
    "datacursormode", "datasample", "date", "datenum", "dateshift", "datestr", "datetick", "datetime", "datevec", "day",
    "days", "db2mag", "db2pow", "dbclear", "dblquad", "dbscan", "dbstop", "dct", "dct2", "dctmtx", "ddencmp", "de2bi",
    "deal", "deblank", "dec2base", "dec2bin", "dec2hex", "decimate", "deconv", "deg2rad", "del2", "delaunay", "delete",
    "delimitedTextImportOptions", "dendrogram", "det", "detcoef", "detcoef2", "detectImportOptions", "detrend", "deval",
    "diag", "diary", "diff", "dir", "discretize", "disp", "display", "distfcm", "divergence", "dlmread", "dlmwrite",
    "dlsim", "doc", "dos", "dot", "double", "downsample", "drawnow", "dtw", "dummyvar", "duration", "dwt", "dwt2",
    "dwtmode", "ecdf", "echo", "edge", "edit", "eig", "eigs", "ellip", "ellipord", "ellipsoid", "emd", "endsWith",
    "enhancederXover", "entropy", "entropyfilt", "envelope", "eomday", "eps", "eq", "erXover", "erase", "erf", "erfc",
    "erfcinv", "erfcx", "erfinv", "error", "errorbar", "errordlg", "estimate", "etime", "evalclusters", "evcdf",
    "evinv", "evpdf", "evrnd", "exceltime", "exit", "exp", "expcdf", "expfit", "expint", "expinv", "expm", "expm1",
    "export_fig", "exportgraphics", "exppdf", "exprnd", "extractAfter", "extractBefore", "extractBetween",
    "extractHOGFeatures", "extractLBPFeatures", "eye", "ezcontour", "ezcontourf", "ezmesh", "ezmeshc", "ezplot",
    "ezplot3", "ezpolar", "ezsurf", "ezsurfc", "f2b", "factor", "factorial", "false", "fcdf", "fclose", "fcm",
    "fcontour", "feather", "feature", "feedback", "feof", "ferror", "feval", "ff2n", "fft", "fft2", "fftn", "fftshift",
    "fgetl", "fgets", "fieldnames", "figure", "fileparts", "fileread", "filesep", "fill", "fill3", "fillmissing",
    "filloutliers", "filter", "filter2", "filtfilt", "fimplicit", "find", "findall", "findgroups", "findobj",
    "findpeaks", "findstr", "finv", "fir1", "fit", "fitPosterior", "fitSVMPosterior", "fitcdiscr", "fitcecoc",
    "fitcensemble", "fitcknn", "fitcnb", "fitcnet", "fitcsvm", "fitctree", "fitdist", "fitensemble", "fitglm", "fitlm",
    "fitnlm", "fitoptions", "fitrensemble", "fitrgp", "fitrnet", "fitrsvm", "fitrtree", "fitscalingprop",
    "fitscalingrank", "fitscalingshiftlinear", "fitscalingtop", "fittype", "fix", "flag", "flintmax", "flip", "flipdim",
    "fliplr", "flipud", "floor", "fmesh", "fmin", "fminbnd", "fmincon", "fmins", "fminsearch", "fminunc", "fontname",
    "fontsize", "fopen", "forecast", "format", "fpdf", "fplot", "fplot3", "fprintf", "frame2im", "fread", "freqz",
    "frewind", "frnd", "fscanf", "fscchi2", "fscmrmr", "fscnca", "fseek", "fsolve", "fspecial", "fsrftest", "fsrmrmr",
    "fsrnca", "fsurf", "ftell", "full", "fullfact", "fullfile", "func2str", "functions", "fwrite", "fzero", "ga",
    "ga_gaot", "gacreationuniform", "gamcdf", "gamfit", "gaminv", "gamma", "gammainc", "gammaln", "gampdf", "gamrnd",
    "gamultiobj", "gaoptimset", "gaot", "gaot_ga", "gaotga", "gaplotbestf", "gaplotbestindiv", "gaplotdistance",
    "gaplotexpectation", "gaplotpareto", "gaplotrange", "gaplotscorediversity", "gaplotscores", "gaplotselection",
    "gaplotstopping", "gather", "gaussmf", "gausswin", "gbellmf", "gca", "gcd", "gcf", "gcp", "ge", "genpath", "geocdf",
    "geoinv", "geomean", "geopdf", "geornd", "get", "getReport", "getappdata", "getenv", "getfield", "getframe",
    "getnhood", "ginput", "glmfit", "glmval", "gobjects", "gplot", "gplotmatrix", "gpuArray", "gpuDeviceCount",
    "gradient", "gray", "gray2ind", "graycomatrix", "graycoprops", "grayslice", "graythresh", "grid", "griddata",
    "griddedInterpolant", "groot", "groupcounts", "groupsummary", "grp2idx", "gscatter", "gt", "gtext", "hadamard",
    "hamming", "hampel", "handle", "hankel", "hann", "hanning", "harmmean", "head", "heatmap", "heaviside", "height",
    "help", "helpdlg", "hess", "heuristicXover", "hex2dec", "hgsave", "hidden", "highpass", "hilb", "hilbert", "hist",
    "histc", "histcounts", "histeq", "histfit", "histogram", "hms", "hold", "home", "horzcat", "hot", "hour", "hours",
    "hsv", "hsv2rgb", "humps", "hypot", "i", "icdf", "idct", "idct2", "idivide", "idwt", "idwt2", "ifft", "ifft2",
    "ifftn", "ifftshift", "im2bw", "im2col", "im2double", "im2gray", "im2single", "im2uint16", "im2uint8", "imabsdiff",
    "imadd", "imadjust", "imag", "image", "imagesc", "imbinarize", "imbothat", "imclearborder", "imclose",
    "imcomplement", "imcrop", "imdilate", "imdivide", "imerode", "imextendedmax", "imextendedmin", "imfill", "imfilter",
    "imfinfo", "imgaussfilt", "imgradient", "imgradientxy", "imhist", "imhmax", "imhmin", "imlincomb", "immse",
    "immultiply", "imnoise", "imodwt", "imopen", "impixelinfo", "importdata", "imquantize", "imread", "imreconstruct",
    "imregionalmax", "imregionalmin", "imresize", "imrotate", "imshow", "imsubtract", "imtophat", "imwrite", "ind2gray",
    "ind2rgb", "ind2sub", "inf", "infer", "initfcm", "initializega", "initializeoga", "initlssvm", "innerjoin",
    "inpolygon", "input", "inputParser", "inputdlg", "insertAfter", "insertBefore", "int16", "int2str", "int32",
    "int64", "int8", "integral", "integral2", "interp1", "interp1q", "interp2", "interp3", "interpft", "interpn",
    "intersect", "intlinprog", "intmax", "intmin", "inv", "inversionMutation", "invhilb", "ipermute", "iqr", "isKey",
    "isMATLABReleaseOlderThan", "isStringScalar", "isa", "isappdata", "isbetween", "iscalendarduration",
    "iscategorical", "iscategory", "iscell", "iscellstr", "ischar", "iscolumn", "isdatetime", "isdeployed", "isdiag",
    "isdir", "isduration", "isempty", "isequal", "isequaln", "isequalwithequalnans", "isfield", "isfile", "isfinite",
    "isfloat", "isfolder", "isgraphics", "ishandle", "ishghandle", "ishold", "isinf", "isinteger", "iskeyword",
    "isletter", "islocalmax", "islocalmin", "islogical", "ismac", "ismatrix", "ismember", "ismembertol", "ismissing",
    "isnan", "isnat", "isnumeric", "isobject", "isordinal", "isoutlier", "ispc", "isprime", "isprop", "isprotected",
    "isreal", "isrow", "isscalar", "issorted", "isspace", "issparse", "isstr", "isstring", "isstrprop", "isstruct",
    "issymmetric", "istable", "istimetable", "isundefined", "isunix", "isvalid", "isvarname", "isvector", "isweekend",
    "j", "jbtest", "jet", "join", "juliandate", "kaiser", "keyboard", "keys", "kfoldLoss", "kfoldPredict", "kmeans",
    "knnclassify", "knnsearch", "kpsstest", "kron", "kruskalwallis", "ksdensity", "kstest", "kstest2", "kurtosis",
    "lab2rgb", "label2rgb", "lagmatrix", "lasso", "lassoPlot", "lasterr", "lasterror", "lastwarn", "lbqtest", "lcm",
    "ldivide", "le", "leaves", "legend", "length", "levinson", "lhsdesign", "libsvmpredict", "libsvmread",
    "libsvmtrain", "license", "light", "lightangle", "lighting", "lillietest", "line", "linerorderXover", "lines",
    "linkage", "linkaxes", "linprog", "linsolve", "linspace", "load", "log", "log10", "log1p", "log2", "logical",
    "loglog", "logm", "logncdf", "lognfit", "logninv", "lognpdf", "lognrnd", "logspace", "lookfor", "loss", "lower",
    "lowpass", "lpc", "ls", "lsim", "lsline", "lsqcurvefit", "lsqminnorm", "lsqnonlin", "lsqnonneg", "lt", "lu", "lyap",
    "mad", "mag2db", "magic", "mahal", "makeValidName", "makedist", "makima", "mape", "margin", "mat2cell", "mat2gray",
    "mat2str", "matches", "material", "matlabpool", "matlabroot", "max", "maxGenTerm", "maxNumCompThreads", "maxk",
    "mean", "mean2", "meanfreq", "medfilt1", "medfilt2", "median", "menu", "mergecats", "mergevars", "mesh", "meshc",
    "meshgrid", "meshz", "migrate", "milliseconds", "min", "mink", "minus", "minute", "minutes", "missing", "mkdir",
    "mkpp", "mldivide", "mnrfit", "mnrval", "mod", "mode", "modwt", "modwtmra", "moment", "montage", "month", "more",
    "movefile", "movegui", "movevars", "movie", "movmax", "movmean", "movmedian", "movmin", "movprod", "movstd",
    "movsum", "movvar", "mpower", "mrdivide", "msgbox", "mtimes", "multiNonUnifMutation", "mustBeA", "mustBeFile",
    "mustBeFinite", "mustBeFloat", "mustBeFolder", "mustBeGreaterThan", "mustBeGreaterThanOrEqual", "mustBeInRange",
    "mustBeInteger", "mustBeLessThan", "mustBeLessThanOrEqual", "mustBeMatrix", "mustBeMember", "mustBeNegative",
    "mustBeNonNan", "mustBeNonempty", "mustBeNonnegative", "mustBeNonpositive", "mustBeNonzero",
    "mustBeNonzeroLengthText", "mustBeNumeric", "mustBeNumericOrLogical", "mustBePositive", "mustBeReal",
    "mustBeScalarOrEmpty", "mustBeText", "mustBeTextScalar", "mustBeVector", "mut", "mutate", "mutationadaptfeasible",
    "mutationgaussian", "mutationpower", "mutationuniform", "mutbga", "mvnpdf", "mvnrnd", "nameValueArguments", "nan",
    "nancov", "nanmax", "nanmean", "nanmedian", "nanmin", "nanstd", "nansum", "nanvar", "nargchk", "narginchk",
    "nargoutchk", "nchoosek", "ndgrid", "ndims", "ne", "negloglik", "newline", "newplot", "nextpow2", "nexttile",
    "nlfilter", "nlinfit", "nlparci", "nntwarn", "nnz", "nonUnifMutation", "nonzeros", "norm", "normGeomSelect",
    "normalize", "normcdf", "normest", "normfit", "norminv", "normpdf", "normplot", "normrnd", "not_", "now", "nthroot",
    "ntsc2rgb", "null", "num2cell", "num2str", "numel", "ode113", "ode15s", "ode23", "ode23s", "ode45", "odeset",
    "onCleanup", "onehotdecode", "onehotencode", "ones", "oobError", "oobLoss", "oobPermutedPredictorImportance",
    "oobPredict", "open_", "opengl", "openvar", "optMaxGenTerm", "optimizableVariable", "optimoptions", "optimset",
    "or_", "orderbasedXover", "orderfields", "ordfilt2", "orient", "orth", "outerjoin", "pack", "pad", "padarray",
    "pagemtimes", "pan", "parallelcoords", "paramci", "parcorr", "pareto", "parpool", "parse", "partialDependence",
    "partialcorr", "particleswarm", "partmapXover", "parula", "pascal", "patch", "path", "pathsep", "patternsearch",
    "pause", "pbaspect", "pca", "pcacov", "pchip", "pcolor", "pdf", "pdist", "pdist2", "peak2peak", "peak2rms", "peaks",
    "perfcurve", "periodogram", "perms", "permute", "pi", "pie", "pie3", "pink", "pinv", "play", "playblocking", "plot",
    "plot3", "plotPartialDependence", "plotResiduals", "plotedit", "plotlssvm", "plotmatrix", "plotyy", "plsregress",
    "plus", "poisscdf", "poissfit", "poissinv", "poisspdf", "poissrnd", "pol2cart", "polar", "polaraxes",
    "polarhistogram", "polarplot", "polarscatter", "poly", "poly2mask", "polyarea", "polyconf", "polyder", "polyfit",
    "polyint", "polyval", "polyvalm", "posixtime", "pow2", "pow2db", "power", "ppval", "prctile", "predict",
    "predictorImportance", "predint", "prepareCurveData", "primes", "princomp", "print_", "prism", "probplot", "prod",
    "profile", "propedit", "psi", "psnr", "psoptimset", "pswplotbestf", "pwd", "pwelch", "qqplot", "qr", "quad",
    "quadgk", "quadl", "quadprog", "quadv", "quantile", "quantilePredict", "quarter", "questdlg", "quit", "quiver",
    "quiver3", "rad2deg", "radon", "randint", "random", "randsample", "randsrc", "range_", "rangefilt", "rank",
    "ranking", "ranksum", "rat", "raylcdf", "raylinv", "raylpdf", "raylrnd", "rceps", "rcond", "rcoplot", "rdivide",
    "readcell", "readlines", "readmatrix", "readtable", "readtimetable", "real", "reallog", "realmax", "realmin",
    "realpow", "realsqrt", "recdis", "recint", "reclin", "recmut", "recombin", "rectangle", "rectwin", "refline",
    "refresh", "regRF_predict", "regRF_train", "regexp", "regexpi", "regexprep", "regexptranslate", "regionprops",
    "regress", "rehash", "reins", "relieff", "rem", "remove", "removecats", "removevars", "renamecats", "renamevars",
    "reordercats", "rep", "repartition", "repelem", "replace", "repmat", "resample", "rescale", "reset", "reshape",
    "residue", "resubLoss", "resubPredict", "rethrow", "retime", "reverse", "rgb2gray", "rgb2hsv", "rgb2ind", "rgb2lab",
    "rgb2ntsc", "rgb2ycbcr", "rgbplot", "ridge", "rlim", "rmappdata", "rmdir", "rmfield", "rmmissing", "rmoutliers",
    "rmpath", "rms", "rmse", "robustfit", "roots", "rose", "rot90", "rotate3d", "roulette", "round", "roundn", "rowfun",
    "rref", "rssq", "rticklabels", "rticks", "rws", "saoptimset", "saplotbestf", "saplotbestx", "saplotf",
    "saplottemperature", "saplotx", "save", "saveas", "savefig", "savepath", "sawtooth", "scal2frq", "scaling",
    "scatter", "scatter3", "scatteredInterpolant", "schur", "sec", "sech", "second", "seconds", "select",
    "selectionremainder", "selectionroulette", "selectionstochunif", "selectiontournament", "selectionuniform",
    "semilogx", "semilogy", "sequentialfs", "set", "setappdata", "setcats", "setdiff", "setenv", "setfield", "setstr",
    "setvaropts", "setvartype", "setxor", "sgolayfilt", "sgtitle", "shading", "sheetnames", "shg", "shiftMutation",
    "shiftdim", "sigmf", "sign", "signrank", "silhouette", "simlssvm", "simpleXover", "simulannealbnd", "sin", "sinc",
    "sind", "single", "singleptXover", "sinh", "sinpi", "size", "skewness", "sky", "smooth", "smoothdata", "snapnow",
    "snr", "sort", "sortClasses", "sortrows", "sound", "soundsc", "sparse", "spdiags", "spectrogram", "speye",
    "sph2cart", "sphere", "spline", "split", "splitapply", "splitlines", "splitvars", "spones", "sprand", "sprandn",
    "spreadsheetImportOptions", "spring", "sprintf", "spy", "sqrt", "sqrtm", "square", "squareform", "squeeze", "ss2tf",
    "sscanf", "ssim", "stairs", "standardizeMissing", "startsWith", "statset", "std", "std2", "stdfilt", "stem",
    "stem3", "step", "stepfcm", "stepwisefit", "stepwiselm", "str2double", "str2mat", "strcat", "strcmp", "strcmpi",
    "strel", "stretchlim", "strfind", "string", "strings", "strip", "strjoin", "strjust", "strlength", "strmatch",
    "strncmp", "strncmpi", "strread", "strrep", "strsplit", "strtok", "strtrim", "struct", "struct2cell",
    "struct2table", "structfun", "strvcat", "sub2ind", "subimage", "subplot", "subspace", "subtitle", "sum", "summary",
    "summer", "suptitle", "surf", "surface", "surfc", "surfl", "sus", "svd", "svds", "svmclassify", "svmpredict",
    "svmtrain", "swapMutation", "swarmchart", "sylvester", "system", "table", "table2array", "table2cell",
    "table2struct", "table2timetable", "tabulate", "tail", "tan", "tand", "tanh", "tcdf", "tempdir", "temperatureboltz",
    "temperatureexp", "temperaturefast", "templateDiscriminant", "templateKNN", "templateNaiveBayes", "templateSVM",
    "templateTree", "tempname", "test", "text", "textread", "textscan", "tf", "tf2ss", "tf2zp", "tfdata", "thetalim",
    "thetaticklabels", "thetaticks", "threeswapMutation", "throw", "thselect", "tic", "tiedrank", "tiledlayout",
    "timeit", "timeofday", "timerange", "times", "timetable", "timetable2table", "tinv", "title", "toc", "toeplitz",
    "tournSelect", "tpdf", "trace", "training", "trainlssvm", "transpose", "trapmf", "trapz", "triang", "tril",
    "trimesh", "trimf", "trimmean", "triplot", "trisurf", "triu", "trnd", "true", "truesize", "truncate", "tsne",
    "ttest", "ttest2", "tunelssvm", "turbo", "type", "typecast", "uicontrol", "uigetdir", "uigetfile", "uimenu",
    "uint16", "uint32", "uint64", "uint8", "uiputfile", "uistack", "uitable", "uiwait", "uminus", "unidcdf", "unidinv",
    "unidpdf", "unidrnd", "unifMutation", "unifcdf", "unifinv", "uniformXover", "unifpdf", "unifrnd", "union", "unique",
    "uniquetol", "unix", "unwrap", "upcoef", "upcoef2", "uplus", "upper", "upsample", "usejava", "validateattributes",
    "validatestring", "values", "vander", "var", "varfun", "vartest2", "vartype", "vecnorm", "ver", "verLessThan",
    "version", "vertcat", "view", "violinplot", "vmd", "voronoi", "waitbar", "waitforbuttonpress", "warndlg", "warning",
    "waterfall", "watershed", "wavedec", "wavedec2", "wavefun", "waverec", "waverec2", "wavplay", "wavread", "wavwrite",
    "wblcdf", "wblfit", "wblinv", "wblpdf", "wblrnd", "wbmpen", "wcodemat", "wden", "wdencmp", "wdenoise", "web",
    "week", "weekday", "wenergy", "wentropy", "wfilters", "wgn", "which", "white", "whitebg", "who", "whos", "width",
    "wiener2", "wilkinson", "winopen", "winter", "wkeep", "wmaxlev", "wnoisest", "wpcoef", "wpdec", "wprcoef", "wprec",
    "wrapTo180", "wrapTo2Pi", "wrapTo360", "wrapToPi", "wrcoef", "wrcoef2", "writeVideo", "writecell", "writelines",
    "writematrix", "writetable", "writetimetable", "wthcoef", "wthcoef2", "wthresh", "xcorr", "xcov", "xlabel", "xlim",
    "xline", "xlsfinfo", "xlsread", "xlswrite", "xor", "xovdp", "xovdprs", "xovmp", "xovsh", "xovshrs", "xovsp",
    "xovsprs", "xtickangle", "xtickformat", "xticklabels", "xticks", "ycbcr2rgb", "year", "years", "ylabel", "ylim",
    "yline", "ymd", "ytickangle", "ytickformat", "yticklabels", "yticks", "yyaxis", "yyyymmdd", "zeros", "zlabel",
    "zlim", "zoom", "zp2tf", "zscore", "ztickangle", "ztickformat", "zticklabels", "zticks",
]
