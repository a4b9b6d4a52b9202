"""What each error code says: the cause, and then the mend."""

from rocwise.text.words import mark

ERRORS = {
    # Options
    "unknown_choice": mark("{option} cannot be “{value}”. Choose from: {choices}."),
    "out_of_range": mark("{option} must be above {low} and below {high}, but is {value}."),
    "not_a_number": mark("{option} needs a number, but got “{value}”."),
    "not_a_whole_number": mark("{option} needs a whole number, but got “{value}”."),
    "wrong_type": mark("{option} cannot take the value “{value}”."),
    "unknown_option": mark("There is no option “{name}”. The nearest is “{nearest}”."),
    "option_missing": mark("{option} is required."),
    "conflict": mark("{option} cannot be used together with {other_option}. Leave one out."),
    "needs_option": mark("{option} has no effect without {other_option}."),
    "repeated": mark("{option} names “{value}” more than once."),
    "not_a_marker": mark("{option} names “{value}”, which is not among the markers: {markers}."),
    "bare_value": mark(
        "With several markers, {option} must say which one it is for: {marker}={value}."
    ),
    "two_roles": mark("Column “{column}” cannot be both {option} and {other_option}."),
    "bad_cutoff": mark("The cutoff “{value}” is neither a number nor a level of the marker."),
    "bad_resamples": mark(
        "The number of resamples must be a whole number from 1 to {most}, but is {value}."
    ),
    "bad_count": mark("{option} must be a whole number of subjects, 0 or more, but is {value}."),
    "empty_table_class": mark(
        "The table needs subjects with the condition (TP + FN) and without it (FP + TN)."
    ),
    # Columns
    "misspelt_column": mark("There is no column “{column}”. Did you mean “{nearest}”?"),
    "unknown_column": mark("There is no column “{column}”. The columns are: {columns}."),
    "not_a_column": mark("“{column}” must be a single column of values, one for each subject."),
    "not_a_table": mark("The data must be a file, a data frame or a dict of columns, not {kind}."),
    "unequal_lengths": mark(
        "“{first}” has {n_first} values but “{second}” has {n_second}. Each subject needs one of each."
    ),
    "empty_column": mark("Column “{column}” has no values."),
    "text_in_numbers": mark(
        "Column “{column}” must hold numbers, but row {row} has “{value}”. Correct that cell or leave it blank."
    ),
    "bad_weight": mark(
        "Weights are numbers of subjects, so they cannot be negative or infinite, but row {row} of “{column}” has {value}."
    ),
    # Classes
    "one_level": mark(
        "Column “{column}” has only one class: {levels}. A ROC analysis needs subjects with and without the condition."
    ),
    "one_class": mark(
        "“{column}” has usable values for {n_positive} positive and {n_negative} negative rows. It needs both classes."
    ),
    "ambiguous_positive": mark(
        "Which level of “{column}” means that the condition is present? Its levels are: {levels}. Name it with --positive."
    ),
    "many_levels": mark(
        "Column “{column}” has more than two levels: {levels}. Name the control level with --negative to leave the others out, or count all others as controls with --versus-rest."
    ),
    "unknown_level": mark(
        "{option} is “{value}”, which “{column}” never holds. Its levels are: {levels}."
    ),
    "same_level": mark("“{value}” cannot be both the positive and the negative level."),
    # Analyses
    "no_cutoff": mark(
        "No cutoff does better than giving every subject the same result. If the other end of the scale indicates the condition, change --direction."
    ),
    "fractional_weights": mark(
        "Intervals, tests and resampling need weights that are whole numbers of subjects. Fractional weights give point estimates only."
    ),
    # Files
    "unreadable_file": mark("Cannot read “{file}”: {reason}"),
    "unwritable_file": mark("Cannot write “{file}”: {reason}"),
    "overwrites_input": mark(
        "“{file}” is an input of this analysis. Choose another name for the output."
    ),
    "unknown_format": mark(
        "Cannot tell a format from the name “{file}”. End it with one of: {choices}."
    ),
    "no_figure": mark("This report has no figure to save as an image."),
    "unused_choice": mark("{option} needs an output file that ends with one of: {choices}."),
}
