"""What `help` says alone, and of the words of the language, which have no docstrings."""

OVERVIEW = """\
  nntoolbox runs MATLAB code that uses the shallow Neural Network Toolbox. Try:

    [x, t] = simplefit_dataset;
    [net, tr] = train(fitnet(10), x, t);
    plot(x, t, 'o', x, net(x))

  Make a net       fitnet patternnet feedforwardnet perceptron narnet narxnet
                   selforgmap newff newrb
  Train and use    train sim adapt perform explain
  Training rules   trainlm trainbr trainscg traingd traingdx
  Prepare data     load readmatrix readtable mapminmax dividerand preparets
  Look at it       view plot plotperform plotregression plotconfusion
  Your workspace   whos clear save cd dir exit
  The language     for while if switch try function ans

  help NAME explains any of these, or a file of your own. lookfor WORD searches.
  Type a script's name to run it. Tab completes, and Ctrl-C stops what is running."""

TOPICS = {
    "for": """\
  Repeat for each column of a value. break leaves the loop, and continue skips to
  the next pass.

    for k = 1:3
        disp(k^2)
    end""",
    "while": """\
  Repeat as long as a test holds. break leaves the loop, and continue skips to
  the next pass.

    n = 1;
    while n < 100
        n = 2 * n;
    end""",
    "if": """\
  Run the first branch whose test holds. An array holds if none of it is zero.

    x = randn;
    if x > 0
        disp('positive')
    elseif x < 0
        disp('negative')
    else
        disp('zero')
    end""",
    "switch": """\
  Run the first case that equals a number or a text. A cell lists several.

    switch 'trainlm'
        case {'trainlm', 'trainbr'}
            disp('uses the Jacobian')
        otherwise
            disp('uses the gradient')
    end""",
    "try": """\
  Go on after an error.

    try
        ones(2, 3) * ones(2, 3)
    catch problem
        disp(problem.message)
    end""",
    "function": """\
  Define a function: in a file of its name, at the end of a script, or at the
  prompt. help shows the comments under its first line.

    function [total, average] = summed(x)
        % The sum and the mean of x.
        total = sum(x);
        average = mean(x);
    end""",
    "ans": """\
  The latest result that was not given a name.

    6 * 7;
    ans + 1""",
}
TOPICS |= {"else": TOPICS["if"], "elseif": TOPICS["if"], "break": TOPICS["for"], "continue": TOPICS["for"]}
TOPICS |= {"case": TOPICS["switch"], "otherwise": TOPICS["switch"], "catch": TOPICS["try"]}
