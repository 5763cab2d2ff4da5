"""The standard library's names, and the headers that declare them."""

from collections.abc import Collection, Sequence

_DECLARED_IN = {
    "algorithm": """all_of any_of binary_search copy count count_if equal equal_range fill fill_n
        find find_if for_each includes is_permutation is_sorted lexicographical_compare lower_bound
        make_heap max max_element merge min min_element minmax mismatch next_permutation none_of
        nth_element partial_sort pop_heap prev_permutation push_heap random_shuffle remove
        remove_if replace reverse reverse_copy rotate search set_difference set_intersection
        set_union shuffle sort stable_sort swap transform unique upper_bound clamp __gcd __lg""",
    "array": "array",
    "bitset": "bitset",
    "cassert": "assert",
    "cctype": """isalnum isalpha isblank isdigit islower isprint ispunct isspace isupper tolower
        toupper""",
    "cfloat": "DBL_MAX DBL_MIN DBL_EPSILON FLT_MAX",
    "climits": """CHAR_MAX INT_MAX INT_MIN LLONG_MAX LLONG_MIN LONG_MAX LONG_MIN LONG_LONG_MAX
        LONG_LONG_MIN UINT_MAX ULLONG_MAX SHRT_MAX""",
    "cmath": """abs acos acosl asin atan atan2 cbrt ceil ceill cos exp fabs fabsl floor floorl fmax
        fmin fmod hypot isnan llround log log10 log2 logl lround modf pow powl rint round sin sqrt
        sqrtl tan trunc HUGE_VAL INFINITY M_PI M_E""",
    "complex": "complex",
    "csignal": "signal SIGFPE SIGSEGV",
    "cstdint": "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t INT32_MAX",
    "cstdio": """EOF fclose fflush fgets fopen fprintf fputs fread freopen fscanf fwrite getc
        getchar printf putc putchar puts scanf snprintf sprintf sscanf stderr stdin stdout ungetc
        FILE""",
    "cstdlib": """atof atoi atol atoll calloc exit free labs llabs malloc qsort rand srand strtol
        strtold EXIT_SUCCESS RAND_MAX""",
    "cstring": """memcmp memcpy memmove memset strcat strchr strcmp strcpy strlen strncmp strncpy
        strstr strtok""",
    "ctime": "clock localtime time CLOCKS_PER_SEC",
    "deque": "deque",
    "exception": "set_terminate bad_alloc",
    "fstream": "fstream ifstream ofstream",
    "functional": "function greater less",
    "iomanip": "setfill setprecision setw",
    "iostream": """boolalpha defaultfloat streambuf cerr cin cout dec endl fixed flush hex ios
        ios_base istream noskipws oct ostream showpoint streamsize ws NULL size_t""",
    "iterator": "advance back_inserter begin distance end inserter next prev size",
    "limits": "numeric_limits",
    "list": "list",
    "map": "map multimap",
    "memory": "make_shared shared_ptr weak_ptr",
    "numeric": "accumulate gcd iota lcm partial_sum",
    "queue": "priority_queue queue",
    "random": "mt19937 mt19937_64 random_device uniform_int_distribution uniform_real_distribution",
    "set": "multiset set",
    "sstream": "istringstream ostringstream stringstream",
    "stack": "stack",
    "stdexcept": "length_error out_of_range runtime_error invalid_argument",
    "string": "getline stod stof stoi stol stold stoll stoull string to_string",
    "tuple": "forward_as_tuple get make_tuple tie tuple",
    "unordered_map": "unordered_map",
    "unordered_set": "unordered_set",
    "utility": "make_pair move pair",
    "vector": "vector",
}
HEADER_OF = {name: header for header, names in _DECLARED_IN.items() for name in names.split()}

OBJECTS = frozenset(
    name
    for name, header in HEADER_OF.items()
    if name.isupper() or header in ("iostream", "cstdint", "stdexcept") or name.startswith("std")
) | {"string", "stringstream", "istringstream", "ostringstream", "mt19937_64", "random_device"}
OBJECTS |= {"ifstream", "ofstream"}
"""Library names that are used without a call or template arguments."""

TAKEN_AT_FILE_SCOPE = frozenset(HEADER_OF) | frozenset(
    """access alarm apply arg bind byte conj data div empty equal_to erf exchange gamma hash ignore
    imag index internal j0 j1 jn kill launch left link locale minus modulus nan negate nice norm
    partition pause pipe plus polar random rank ratio read real ref reduce remainder rename right
    sample select signal sleep sync system tm unit visit wait write y0 y1 yn""".split()
)
"""Names that a global variable cannot have beside the usual headers."""

NOT_OVERLOADABLE = frozenset(
    """array bitset byte deque div function greater hash ignore left less list locale map minus pair
    plus queue rank ratio right round set stack tuple vector""".split()
)
"""Names that a function cannot have either."""


def is_library(name: str) -> bool:
    return name in HEADER_OF or name.startswith("__")


def headers_for(tokens: Sequence[str], own_functions: Collection[str] = ()) -> list[str]:
    """The headers that a program with these tokens needs, in order."""
    needed = set()
    for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
        if token not in HEADER_OF or before in (".", "->"):
            continue
        if token in OBJECTS or after in ("(", "<", "::"):
            is_own = token in own_functions and token not in ("min", "max", "swap", "abs", "pow")
            needed |= set() if is_own else {HEADER_OF[token]}
    return sorted(needed)
