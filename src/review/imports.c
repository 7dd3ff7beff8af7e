#include "review/imports.h"

#include "base/buf.h"
#include "base/lines.h"

enum { PARTS_AFTER_A_HOST = 2 };

Str package_key(Arena *arena, Str name) {
    static Pattern plain = {
        .source = "(?i)^(?:py|node-|go-)?(.{3,}?)(?:[-_. ]?(?:js|orm|client|sdk|core)|"
                  "[-_.](?:go|py|rs|io)|\\d*)$"};
    Match match;
    name = pattern_find(&plain, name, &match) ? match.group[1] : name;
    Buf key = {.arena = arena};
    for (size_t i = 0; i < name.len; i++)
        if (is_alnum(name.data[i]) || !is_ascii(name.data[i]))
            buf_add_char(&key, to_lower(name.data[i]));
    return buf_str(&key);
}

/* Go's names open with a host, Java's with a domain and npm's perhaps with a scope. What follows
 * the package's own name is a part of it, and may be called anything. */
static StrList names_in(Arena *arena, Str package) {
    Str first = str_slice(package, 0, str_until(package, "/"));
    bool is_path = first.len < package.len;
    Str top = str_slice(package, 0, str_until(package, "./"));
    size_t parts = 1;
    if (str_at(package, 0) == '@')
        parts = 2;
    else if (is_path ? top.len < first.len : str_among(top, "org|com|io|net|dev"))
        parts = PARTS_AFTER_A_HOST + 1;
    StrList names = {0};
    while (package.len && names.count < parts)
        PUSH(arena, &names, str_trim_set(str_cut(&package, is_path ? '/' : '.'), "@"));
    return names;
}

ImportList imports_in(TextFile *file) {
    static Pattern import = {
        .source =
            "(?m)(?|\\b(?:require|import)\\([\"'](@?\\w[^\"'\\n]*)|^\\h*+(?|"
            /* JavaScript, Ruby, Go and C */
            "(?:(?:import|export|\\})(?:.{0,200}\\bfrom)?|require|gem)\\h*[\"'](@?\\w[^\"'\\n]*)|"
            "(?:[\\w.]+ )?\"?([\\w-]+(?:\\.[\\w-]+)+/[\\w./-]+)(?:\"\\r?$| v\\d)|"
            "#\\h*include\\h*<([\\w./-]+)|"
            /* Python, Rust, Java and C# */
            "from ([A-Za-z][\\w.]*) import |use (\\w+)::|"
            "(?:import(?: static)?|using) ([A-Za-z][\\w.]*)\\*?(?: as \\w+)?;?\\h*(?:#|\\r?$)|"
            /* package.json, requirements.txt and Cargo.toml */
            "\"?(@?\\w[\\w./-]*)(?:\": \"[\\^~]?\\d+\\.|[=>~]=\\d|"
            " = (?:\"[\\^~=]?\\d+\\.|\\{ ?version))|"
            /* pom.xml, Gradle and NuGet */
            "<artifactId>([\\w.-]+)|\\w+[ (][\"']([\\w.-]+):[\\w.-]+[:\"']|"
            "<PackageReference Include=\"([\\w.-]+)|"
            /* charts and containers */
            "(?:- )?(?:image|chart): [\"']?(?:\\S+/)?(\\w[\\w-]*)|FROM (?:\\S+/)?([\\w-]+):))"};
    ImportList imports = {0};
    Match match;
    for (Str rest = file->text; pattern_next(&import, &rest, &match);) {
        size_t offset = span_of(file->text, match.group[1]).start;
        StrList names =
            text_in_comment(file, offset) ? (StrList){0} : names_in(file->arena, match.group[1]);
        EACH (const Str, name, names)
            PUSH(file->arena, &imports, (Import){package_key(file->arena, *name), offset});
        rest = str_from(file->text, line_next(file->text, offset));
    }
    return imports;
}
