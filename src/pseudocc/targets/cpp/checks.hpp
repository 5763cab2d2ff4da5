// Run-time checks and tracing, in the format of ir/passes/events.py. See routines.py.

int site_now = 0;

// Every run compiles this, so it uses only what the library has already compiled.
void emit_event(const char* kind, int site, const string& first = {}, const string& second = {}) {
    ostringstream head;
    head << '\036' << kind << '\037' << site;
    string text = head.str();
    const string* fields[] = {&first, &second};
    for (const string* field : fields) {
        text += '\037';
        for (size_t i = 0; i < field->size(); i++) {
            char letter = (*field)[i];
            text += letter >= 0 && letter < ' ' ? ' ' : letter;
        }
    }
    cerr << (text += '\n');
}

using EndingHook = void (*)();

EndingHook before_ending = nullptr;

void end_with(const char* kind, int site, const string& first = {}, const string& second = {}) {
    if (before_ending) before_ending();
    cout.flush();
    emit_event(kind, site, first, second);
    exit(1);
}

void on_signal(int number) {
    end_with(number == SIGFPE ? "division" : "crash", site_now);
}

void on_exception() {
    try {
        throw;
    } catch (const out_of_range&) {
        end_with("position", site_now);
    } catch (const invalid_argument&) {
        end_with("not_number", site_now);
    } catch (const length_error&) {
        end_with("size", site_now);
    } catch (const bad_alloc&) {
        end_with("memory", site_now);
    } catch (...) {
        end_with("crash", site_now);
    }
}

void start_checks(int) {
    set_terminate(on_exception);
    on_failure = [](const string& message) { end_with("failure", site_now, message); };
    signal(SIGSEGV, on_signal);
    signal(SIGFPE, on_signal);
}

// Below 0, nothing is recorded.
int steps_left = -1;

// Passes everything on, and records it.
struct OutputTee : streambuf {
    streambuf* screen = nullptr;
    string pending;
    void record(bool ends_line) {
        if (steps_left >= 0 && (ends_line || !pending.empty())) {
            emit_event("output", site_now, pending, ends_line ? "end" : "");
        }
        pending.clear();
    }
    int_type overflow(int_type letter) override {
        if (letter == '\n') record(true);
        else if (pending.size() < 200) pending += letter;
        return screen->sputc(letter);
    }
    int sync() override { return screen->pubsync(); }
};

// Takes the input a line at a time, and says so first.
struct InputTap : streambuf {
    streambuf* keyboard = nullptr;
    string line;
    int_type underflow() override {
        cout.flush();
        emit_event("input", site_now);
        line.clear();
        while (line.empty() || line.back() != '\n') {
            int_type letter = keyboard->sbumpc();
            if (letter == traits_type::eof()) break;
            line += letter;
        }
        setg(line.data(), line.data(), line.data() + line.size());
        return line.empty() ? traits_type::eof() : traits_type::to_int_type(line[0]);
    }
};

// A run has one of the two. Neither is destroyed: cout is flushed after all else.
OutputTee* output_tee = nullptr;

InputTap* input_tap = nullptr;

// At each step, since a pinned line may have given the streams new buffers.
void watch_streams() {
    if (output_tee && cout.rdbuf() != output_tee) output_tee->screen = cout.rdbuf(output_tee);
    if (input_tap && cin.rdbuf() != input_tap) input_tap->keyboard = cin.rdbuf(input_tap);
}

void start_tracing(int steps, bool is_live) {
    if (output_tee || input_tap) return;
    steps_left = steps ? steps : -1;
    setvbuf(stderr, nullptr, _IOLBF, 4096);  // Or wide text would be written letter by letter.
    if (is_live) {
        input_tap = new InputTap;
        cout.setf(ios::unitbuf);
    } else {
        output_tee = new OutputTee;
        before_ending = [] { output_tee->record(false); };
        static struct Ending {
            ~Ending() { before_ending(); }
        } ending;
    }
    watch_streams();
}

bool take_step(int site) {
    if (steps_left >= 0 || input_tap) watch_streams();
    if (steps_left >= 0) {
        if (output_tee) output_tee->record(false);
        emit_event(steps_left-- ? "step" : "full", site);
    }
    site_now = site;
    return true;
}

bool at_site(int site) {
    site_now = site;
    return true;
}

template <typename Value>
Value then_at(Value value, int site) {
    site_now = site;
    return value;
}

string in_folder(const string& name, int site) {
    site_now = site;
    string path = "/" + string(name.c_str()) + "/";
    if (name.rfind("/", 0) == 0 || path.find("/../") != string::npos) {
        file_fails(name, "is outside the program's folder");
    }
    return name;
}

struct Lifetime {
    shared_ptr<bool> token = make_shared<bool>();
};

// A pointer that knows when the call that owns its variable has ended.
template <typename Value>
struct Pointer {
    Value* place;
    bool is_mortal = false;
    weak_ptr<bool> token;
    Pointer(Value* place = nullptr) : place(place) {}
    Pointer ending_with(const Lifetime& lifetime) {
        is_mortal = true;
        token = lifetime.token;
        return *this;
    }
    bool dangles() const { return is_mortal && token.expired(); }
    Value& operator*() const { return *place; }
    Value* operator->() const { return place; }
    friend bool operator==(const Pointer& a, const Pointer& b) { return a.place == b.place; }
    friend bool operator!=(const Pointer& a, const Pointer& b) { return a.place != b.place; }
};

template <typename Reference>
Reference present(Reference value, int site) {
    if constexpr (is_pointer_v<Reference>) {
        if (!value) end_with("failure", site, "there is no object here");
    } else {
        if (!value.place) end_with("failure", site, "this pointer points to nothing");
        if (value.dangles()) end_with("failure", site, "this pointer's variable no longer exists");
    }
    return value;
}

void enter_call(int) {
    char here = 0;
    static const unsigned long long top = (unsigned long long)&here;
    if (top - (unsigned long long)&here + (1 << 20) > (200 << 20)) end_with("recursion", site_now);
}

template <typename Value>
Value received(Value value, int site) {
    if (cin.fail()) end_with(cin.eof() ? "no_input" : "bad_input", site);
    return value;
}

template <typename Value>
istream& read_checked(Value& value, int site) {
    received(bool(cin >> value), site);
    if (is_arithmetic_v<Value> && !is_same_v<Value, char> && cin.good() && cin.peek() == '.') {
        end_with(is_integral_v<Value> ? "fraction" : "bad_input", site);
    }
    return cin;
}

template <typename Number>
Number nonzero(Number value, int site) {
    if (value == 0) end_with("division", site);
    return value;
}

template <typename Number>
long long fitting(Number value, int site) {
    if (!(value >= LLONG_MIN && value <= LLONG_MAX)) end_with("overflow", site);
    return value;
}

long long fitting_power(long long base, long long exponent, int site) {
    if (exponent < 0 && abs(nonzero(base, site)) > 1) end_with("negative_power", site);
    fitting(pow((long double)base, exponent), site);
    return power(base, exponent);
}

// Two whole numbers must give what an integer could hold.
long double fitting_number(int which, long double a, long double b, int site) {
    long double value = which == 0 ? a + b : which == 1 ? a - b : which == 2 ? a * b : pow(a, b);
    bool is_large = abs(value) > LLONG_MAX && max(abs(a), abs(b)) <= LLONG_MAX;
    if (is_large && a == floor(a) && b == floor(b)) end_with("overflow", site);
    return value;
}

template <typename Items>
Items& filled(Items&& items, int site) {
    if (items.empty()) end_with("empty", site);
    return items;
}

string whole_piece(const string& text, long long first, long long count, int site) {
    if (first < 0 || count < 0 || count > (long long)text.size() - first) end_with("piece", site);
    return text.substr(first, count);
}

string whole_ending(const string& text, long long count, int site) {
    return whole_piece(text, (long long)text.size() - count, count, site);
}

long long within(long long offset, long long size, long long origin, int site) {
    if (offset < 0 || offset >= size) {
        string bounds = to_string(origin) + " " + to_string(origin + size - 1);
        end_with("index", site, to_string(offset + origin), bounds);
    }
    return offset;
}

template <typename T, typename = void>
constexpr bool is_adapter = false;
template <typename T>
constexpr bool is_adapter<T, void_t<typename T::container_type>> = true;

template <typename T, typename = void>
constexpr bool is_ranked = false;
template <typename T>
constexpr bool is_ranked<T, void_t<typename T::value_compare>> = true;

template <typename T, typename = void>
constexpr bool is_pair = false;
template <typename T>
constexpr bool is_pair<T, void_t<typename T::second_type>> = true;

template <typename T, typename = void>
constexpr bool is_range = false;
template <typename T>
constexpr bool is_range<T, void_t<decltype(begin(declval<T&>()))>> = true;

template <typename T, typename = void>
constexpr bool is_record = false;
template <typename T>
constexpr bool is_record<T, void_t<decltype(&T::shown_fields)>> = true;

template <typename T, typename = void>
constexpr bool is_instance = false;
template <typename T>
constexpr bool is_instance<T, void_t<decltype(declval<T&>()->shown_class())>> = true;

template <typename T, typename = void>
constexpr bool is_address = false;
template <typename T>
constexpr bool is_address<T, void_t<decltype(&T::dangles)>> = true;

template <typename T, typename = void>
constexpr bool has_own_text = false;
template <typename T>
constexpr bool has_own_text<T, void_t<decltype(declval<T&>().text())>> = true;

// Objects and pointers may form a ring, so only the first of them is looked into.
bool is_looking_in = false;

// Whoever reads the events spells the truths as the program does.
template <typename T>
string shown(const T& value) {
    if constexpr (is_same_v<T, bool>) {
        return value ? "{true}" : "{false}";
    } else if constexpr (is_same_v<T, char>) {
        return value ? "'" + string(1, value) + "'" : "";
    } else if constexpr (is_same_v<T, string>) {
        return '"' + value.substr(0, 60) + (value.size() > 60 ? "..." : "") + '"';
    } else if constexpr (is_enum_v<T>) {
        return name_of(value);
    } else if constexpr (is_instance<T> || is_address<T>) {
        if (value == nullptr) return "NULL";
        bool is_first = !is_looking_in;
        is_looking_in = true;
        string text;
        if constexpr (is_instance<T>) {
            text = value->shown_class() + (is_first ? "(" + value->shown_fields() + ")" : "");
        } else {
            text = "^" + (is_first && !value.dangles() ? shown(*value) : "");
        }
        is_looking_in = !is_first;
        return text;
    } else if constexpr (is_integral_v<T>) {
        return to_string((long long)value);
    } else if constexpr (is_arithmetic_v<T>) {
        return to_text(value);
    } else if constexpr (is_record<T>) {
        return "(" + value.shown_fields() + ")";
    } else if constexpr (has_own_text<T>) {
        return value.text();
    } else if constexpr (is_pair<T>) {
        return shown(value.first) + ": " + shown(value.second);
    } else if constexpr (is_adapter<T>) {
        struct Open : T {
            static const auto& items(const T& adapter) { return adapter.*&Open::c; }
        };
        auto items = Open::items(value);
        if constexpr (is_ranked<T>) sort(items.rbegin(), items.rend(), typename T::value_compare());
        return shown(items);
    } else if constexpr (is_range<T>) {
        string text;
        int count = 0;
        for (const auto& item : value) {
            if (count++) text += ", ";
            if (count > 12 || text.size() > 120) return "[" + text + "...]";
            text += shown(item);
        }
        return "[" + text + "]";
    } else {
        return "";
    }
}

template <typename T>
bool note_value(const T& value, int site) {
    if (steps_left >= 0) emit_event("value", site, shown(value));
    return true;
}
