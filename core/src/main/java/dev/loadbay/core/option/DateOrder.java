package dev.loadbay.core.option;

/** The order of day, month and year in a date written in numbers alone. */
public enum DateOrder {
    DMY,
    MDY,
    YMD
}
