#include "git/attributes.h"

#include "base/path.h"
#include "base/utf8.h"
#include "git/git.h"
#include "os/folder.h"
#include "os/glob.h"

typedef enum { MARK_UNSAID, MARK_SET, MARK_UNSET } Mark;

typedef struct {
    Str pattern;
    Mark mark;
} AttributeRule;

typedef VEC(AttributeRule) AttributeRules;

GitAttributes git_attributes_make(Arena *arena, const char *name, Str root) {
    return (GitAttributes){arena, name, root, .rules.arena = arena};
}

GitAttributes git_ignored_folders(Arena *arena, Str root) {
    return git_attributes_make(arena, NULL, root);
}

/* A line of `.gitignore`, as a rule for all that lies below what it names. */
static void add_ignore_rule(Arena *arena, AttributeRules *rules, Str line) {
    Mark mark = str_at(line, 0) == '!' ? MARK_UNSET : MARK_SET;
    Str pattern = str_trim_end(str_from(line, mark == MARK_UNSET), "/");
    if (!pattern.len || str_at(line, 0) == '#')
        return;
    if (!str_has_any(pattern, "/"))
        pattern = CONCAT(arena, STR("**/"), pattern);
    else if (str_ends(pattern, STR("/*")))
        pattern = path_folder(pattern);
    if (mark == MARK_UNSET)
        PUSH(arena, rules, (AttributeRule){pattern, mark});
    PUSH(arena, rules, (AttributeRule){CONCAT(arena, pattern, STR("/**")), mark});
}

static Str take_word(Str *line) {
    *line = str_trim(*line);
    if (str_at(*line, 0) == '"') {
        *line = str_from(*line, 1);
        return str_cut(line, '"');
    }
    Str word = str_slice(*line, 0, str_until(*line, " \t"));
    *line = str_from(*line, word.len);
    return word;
}

static Mark mark_among(const GitAttributes *attributes, Str words) {
    Mark mark = MARK_UNSAID;
    while (words.len) {
        Str value = take_word(&words);
        bool is_negated = is_one_of(str_at(value, 0), "-!");
        Str name = str_from(str_cut(&value, '='), is_negated);
        if (str_is(name, attributes->name))
            mark = is_negated || str_is(value, "false") ? MARK_UNSET : MARK_SET;
        else if (!is_negated && str_list_has(attributes->macros, name))
            mark = MARK_SET;
    }
    return mark;
}

static AttributeRules rules_in(GitAttributes *attributes, Str file) {
    const AttributeRules *known = map_get(&attributes->rules, file);
    if (known)
        return *known;
    AttributeRules *rules = MAP_ENTRY(&attributes->rules, file, AttributeRules);
    Str text;
    file_read(attributes->arena, file, FILE_MAX_BYTES, &text, NULL);
    text = str_from(text, utf8_bom_length(text));
    while (text.len) {
        Str line = str_cut(&text, '\n');
        if (!attributes->name) {
            add_ignore_rule(attributes->arena, rules, str_trim(line));
            continue;
        }
        Str pattern = take_word(&line);
        Mark mark = str_at(pattern, 0) == '#' ? MARK_UNSAID : mark_among(attributes, line);
        if (mark == MARK_SET && str_starts(pattern, STR("[attr]")))
            PUSH(attributes->arena, &attributes->macros, str_from(pattern, STR("[attr]").len));
        else if (mark)
            PUSH(attributes->arena, rules, (AttributeRule){pattern, mark});
    }
    return *rules;
}

/* The last rule that matches has its way. One that names a folder marks nothing in it. */
static bool apply_rules(AttributeRules rules, Str path, bool is_marked) {
    EACH (const AttributeRule, rule, rules) {
        Str pattern = rule->pattern;
        bool matches = str_has_any(pattern, "/")
                           ? glob_matches(str_from(pattern, str_at(pattern, 0) == '/'), path)
                           : wildcard_matches(pattern, path_name(path));
        if (matches && str_last(pattern) != '/')
            is_marked = rule->mark == MARK_SET;
    }
    return is_marked;
}

bool git_attributes_mark(GitAttributes *attributes, Str path) {
    Arena *arena = attributes->arena;
    if (!str_is_set(attributes->top)) {
        Str top = git_top((Git){arena, attributes->root});
        attributes->top = top.len ? top : attributes->root;
    }
    path = path_relative(arena, attributes->top, path_join(arena, attributes->root, path));
    bool is_marked = false;
    for (Str below = path; below.len; str_cut(&below, '/')) {
        Str folder = path_join(arena, attributes->top, str_slice(path, 0, path.len - below.len));
        Str file =
            path_join(arena, folder, str_of(attributes->name ? ".gitattributes" : ".gitignore"));
        is_marked = apply_rules(rules_in(attributes, file), below, is_marked);
    }
    if (!attributes->name)
        return is_marked;
    Str local = path_join(arena, attributes->top, STR(".git/info/attributes"));
    return apply_rules(rules_in(attributes, local), path, is_marked);
}
