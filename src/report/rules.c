#include "report/rules.h"

#include "report/findings.h"
#include "report/json.h"

enum { TEXT_WIDTH = 80 };

static const char *level_name(const Rule *rule) {
    return rule->level == LEVEL_ERROR ? "error" : "warning";
}

static const char *when_it_runs(const Rule *rule) {
    static const char *const CONDITIONS[] = {
        [RUNS_ALWAYS] = "always",
        [RUNS_ON_REQUEST] = "where a profile, the `rules` setting or `--select` turns it on",
        [RUNS_WITH_INVERSE_KEY] = "unless `inverse-key` is `none`",
        [RUNS_WITHOUT_INVERSE_KEY] = "where `inverse-key` is `none`",
    };
    return rule->stage == STAGE_MIGRATION ? "with `--migrate`" : CONDITIONS[rule->runs];
}

static void print_wrapped(Output out, const char *lead, const char *text) {
    fputs(lead, out.stream);
    size_t column = strlen(lead);
    bool first = true;
    for (Str rest = str_of(text); rest.len; first = false) {
        Str word = str_cut(&rest, ' ');
        if (!first) {
            bool fits = column + 1 + word.len <= TEXT_WIDTH;
            fputc(fits ? ' ' : '\n', out.stream);
            column = fits ? column + 1 : 0;
        }
        output_raw(out, word);
        column += word.len;
    }
    fputs("\n\n", out.stream);
}

void rules_list(Output out) {
    if (out.for_people)
        fprintf(out.stream, "%-24s%-9s%-8s%s\n", "RULE", "LEVEL", "FIX", "FINDS");
    EACH_IN (const Rule *const, rule, RULES)
        fprintf(out.stream, "%-24s%-9s%-8s%s\n", (*rule)->name, level_name(*rule),
                safety_name((*rule)->safety), (*rule)->finds);
}

void rules_explain(Output out, const Rule *rule) {
    output_text(out, PAINT_BOLD, str_of(rule->name));
    fprintf(out.stream, ": %s.\n\nLevel: %s. Fix: %s. Runs %s.\n\n", rule->finds, level_name(rule),
            safety_name(rule->safety), when_it_runs(rule));
    print_wrapped(out, "Why: ", rule->why);
    print_wrapped(out, "Fix: ", rule->fix);
    fputs("Example:\n", out.stream);
    text_diff(out, rule->example);
}

/* Its level, unless something must turn it on. */
static const char *default_of(const Rule *rule) {
    if (rule->stage == STAGE_MIGRATION)
        return "with `--migrate`";
    bool is_off = rule->runs == RUNS_ON_REQUEST || rule->runs == RUNS_WITHOUT_INVERSE_KEY;
    return is_off ? "off" : level_name(rule);
}

void rules_markdown(Output out) {
    fputs("<!-- Generated from src/rules by `adrfix rules --format markdown`. -->\n\n"
          "# Rules\n\n"
          "`adrfix explain RULE` gives a rule's reason, its exceptions and an example. The\n"
          "[settings](settings.md) change its level or silence it.\n\n"
          "A **safe** fix restates what the records already say, and `--write` makes it. An\n"
          "**unsafe** fix decides something, and also needs `--unsafe-fixes`. The table gives\n"
          "the usual case: doubt makes an error a warning, and a safe fix unsafe.\n\n"
          "| Rule | Default | Fix | Finds |\n|---|---|---|---|\n",
          out.stream);
    EACH_IN (const Rule *const, rule, RULES)
        fprintf(out.stream, "| <a id=\"%s\"></a>`%s` | %s | %s | %s |\n", (*rule)->name,
                (*rule)->name, default_of(*rule), safety_name((*rule)->safety), (*rule)->finds);
}

void rules_json(Output out) {
    json_t *rules = json_array();
    EACH_IN (const Rule *const, rule, RULES)
        json_array_append_new(rules,
                              json_pack("{s:s, s:s, s:s, s:s}", "rule", (*rule)->name, "severity",
                                        level_name(*rule), "fix", safety_name((*rule)->safety),
                                        "finds", (*rule)->finds));
    json_print(out, json_pack("{s:i, s:o}", "version", JSON_FORMAT_VERSION, "rules", rules));
}
