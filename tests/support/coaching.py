"""Moves that the coach must stop, with the line that punishes them, or must let pass."""

import pytest

TRAP = "B:W22,26,30,31:B7,14,16,20"

AMERICAN_CASES = [
    (TRAP, "14-17", "22x13"),
    (TRAP, "7-10", "22-18 14x23 26x19x12"),
    (TRAP, "16-19", None),
    ("B:W14,15,17,22,25:B5,10,11,20", "11x18", "22x15x6"),
    pytest.param("B:W21,K27:B2,5,13,14", "14-17", "21x14", id="still winning"),
    pytest.param("B:W13,17,19,21,22,31:B1,5,6,10,11,14", "6-9", "13x6", id="a man is won elsewhere"),
    pytest.param("B:W14,20,22:B1,3,13,19,24,K27", "13-17", "22x13", id="far ahead"),
    pytest.param("B:W11,22,27,28,32:B1,2,4,5,6,9,19,20", "20-24", "27x20", id="the best move gives too"),
    pytest.param("B:W15,21,22,23,29,32:B1,3,5,7,12,14", "14-17", None, id="a sound sacrifice"),
    pytest.param(
        "B:WK2,5,10,18,20,22,24,25,28:B8,11,12,13,16",
        "13-17",
        "22x13 16-19 24x15",
        id="one more than must go",
    ),
    pytest.param("B:WK5:BK9,12,K21,K23,K24", "9-6", None, id="a loss that is not forced"),
    pytest.param("B:W22,29,32:B8,11,14", "14-18", None, id="an even trade"),
    pytest.param("B:W14,16,19,25:B1,2,7,18", "7-10", None, id="a shot of its own"),
    pytest.param("B:WK22,K23,K14:B13,15", "15-18", None, id="nothing better"),
]

NATIONAL_CASES = [
    ("russian", "W:We3,a1,c1,e1,g1:Bc3,b8,d8,f8,h8", "e3-d4", "c3:e5"),
    pytest.param("czech", "W:We3,a1,c1,e1,g1:Bc3,b8,d8,f8,h8", "e3-d4", None, id="no backward capture"),
    ("international-10", "W:W32,46,47,48:B1,2,3,22", "32-28", "22x33"),
    pytest.param("italian", "W:WK22,30,31,32:B1,2,3,14", "22-18", None, id="a man cannot take a king"),
]
