"""The Raspberry Pi's 40-pin header, which is the same on every model that has one."""

# fmt: off
POSITION = {
    2: 3, 3: 5, 4: 7, 14: 8, 15: 10, 17: 11, 18: 12, 27: 13, 22: 15, 23: 16, 24: 18, 10: 19, 9: 21, 25: 22,
    11: 23, 8: 24, 7: 26, 0: 27, 1: 28, 5: 29, 6: 31, 12: 32, 13: 33, 19: 35, 16: 36, 26: 37, 20: 38, 21: 40,
}
"""Where each GPIO number is on the header, counted from 1 to 40."""
# fmt: on

RESERVED = {
    **dict.fromkeys((0, 1), "the Pi reads add-on boards through it"),
    **dict.fromkeys((2, 3), "it belongs to I2C and has a fixed pull-up resistor"),
    **dict.fromkeys((7, 8, 9, 10, 11), "it belongs to SPI"),
    **dict.fromkeys((14, 15), "it belongs to the serial console"),
}
"""The GPIO numbers that the panel may not use, each with the reason."""

USABLE = tuple(sorted(POSITION.keys() - RESERVED.keys()))
