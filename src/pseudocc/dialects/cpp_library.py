"""What the dialects of C++ programmers know of its library, beyond the IR's own operations."""

_RESULTS = {
    "real": """acos acosl asin atan atof cbrt ceil ceill fabs fabsl floor floorl fmax fmin fmod logl
        modf pow powl rint round sqrtl stod stof stold trunc""",
    "integer": """__builtin_clz __builtin_ctz __builtin_popcount __builtin_popcountll __lg atoi
        compare getc getchar isalnum isblank isprint ispunct memcmp rand stoi strcmp strncmp""",
    "long": "atol atoll labs llabs llround lround stol stoll stoull strtol",
    "size": """find find_first_not_of find_first_of find_last_not_of find_last_of rfind sizeof
        strlen""",
    "boolean": "all_of any_of binary_search is_sorted next_permutation prev_permutation",
    "string": "str substr",
    "unknown": """accumulate advance assert back_inserter begin calloc clock copy count count_if
        distance end equal equal_range exit fclose fflush fgets fill fill_n find_if fixed for_each
        fprintf fputs free freopen get getline includes inserter iota is_permutation
        lexicographical_compare lower_bound make_heap make_tuple malloc max max_element memcpy
        memmove memset merge min min_element minmax mismatch move next none_of nth_element
        partial_sort partial_sum pop_heap prev printf push_heap putc putchar puts qsort
        random_shuffle remove remove_if replace reverse reverse_copy rotate scanf search
        set_difference set_intersection set_union setfill setprecision setw shuffle size snprintf
        sort sprintf srand sscanf stable_sort strcat strchr strcpy strncpy strstr strtok tie time
        transform ungetc unique upper_bound""",
}
FUNCTIONS = {name: type_ for type_, names in _RESULTS.items() for name in names.split()}
"""With the name of the type that each gives, also where it is a string's method."""

LIMITS = {
    **dict.fromkeys(("INT_MAX", "INT32_MAX"), 2**31 - 1),
    **dict.fromkeys(("LLONG_MAX", "LONG_MAX", "LONG_LONG_MAX"), 2**63 - 1),
    **dict.fromkeys(("LLONG_MIN", "LONG_MIN", "LONG_LONG_MIN"), -(2**63)),
    "INT_MIN": -(2**31),
}
VALUES = frozenset(LIMITS) | frozenset(
    """CHAR_MAX DBL_MAX DBL_MIN EOF INFINITY M_E M_PI NULL RAND_MAX SHRT_MAX UINT_MAX ULLONG_MAX
    cerr cin cout stderr stdin stdout""".split()
)
MANIPULATORS = frozenset("boolalpha dec fixed flush hex noskipws oct showpoint ws".split())
"""These, and `tolower` and `toupper`, may stand without a call. Any may be a variable too."""

_ANY = "begin cbegin cend clear emplace empty end erase insert rbegin rend size swap"
_INDEXED = _ANY + " assign at back front pop_back push_back resize"
METHODS = {
    kind: frozenset(names.split())
    for kind, names in {
        "string": _INDEXED
        + """ append c_str compare copy data find find_first_not_of find_first_of find_last_not_of
        find_last_of length npos replace reserve rfind substr""",
        "list": _INDEXED + " data emplace_back reserve shrink_to_fit",
        "deque": _INDEXED + " emplace_back emplace_front pop_front push_front",
        "set": _ANY + " count find lower_bound upper_bound",
        "multiset": _ANY + " count find lower_bound upper_bound",
        "map": _ANY + " at count find lower_bound reserve upper_bound",
        "stack": "emplace swap",
        "priority_queue": "emplace swap",
        "queue": "emplace swap",
        "pair": "first second swap",
    }.items()
}
ANY_METHOD = frozenset().union(*METHODS.values())
