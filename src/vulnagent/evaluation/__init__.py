"""The paper's experiments: data sets, splits, methods, metrics and figures. It needs the `eval` extra."""
