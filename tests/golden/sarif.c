#include "golden/sarif.h"

#include <jansson.h>

#include "base/lines.h"
#include "base/path.h"
#include "base/splice.h"
#include "base/utf8.h"
#include "support/test.h"

static size_t offset_of(Str text, json_int_t line, json_int_t column) {
    size_t at = str_starts(text, UTF8_BOM) ? UTF8_BOM.len : 0;
    for (; line > 1; line--)
        at = line_next(text, at);
    for (; column > 1; column--)
        at = str_skip(text, at + 1, utf8_continues);
    return at;
}

static void add_change(Tree tree, json_t *change, SpliceList *by_file) {
    const char *uri = "";
    json_t *replacements = NULL;
    assert_int_equal(json_unpack(change, "{s:{s:s}, s:o}", "artifactLocation", "uri", &uri,
                                 "replacements", &replacements),
                     0);
    const TreeFile *file = tree_find(tree, path_decode(&test_arena, str_of(uri)));
    assert_non_null(file);
    for (size_t i = 0; file && i < json_array_size(replacements); i++) {
        json_int_t place[4] = {0};
        const char *inserted = "";
        assert_int_equal(json_unpack(json_array_get(replacements, i),
                                     "{s:{s:I, s:I, s:I, s:I !}, s:{s:s}}", "deletedRegion",
                                     "startLine", &place[0], "startColumn", &place[1], "endLine",
                                     &place[2], "endColumn", &place[3], "insertedContent", "text",
                                     &inserted),
                         0);
        Span span = {offset_of(file->content, place[0], place[1]),
                     offset_of(file->content, place[2], place[3])};
        PUSH(&test_arena, &by_file[file - tree.items],
             (Splice){span, str_copy(&test_arena, str_of(inserted))});
    }
}

Tree sarif_apply(Tree tree, Str log) {
    json_t *root = json_loads(log.data, JSON_REJECT_DUPLICATES, NULL);
    json_t *results = NULL;
    assert_true(log.len == 0 || json_unpack(root, "{s:[{s:o}]}", "runs", "results", &results) == 0);
    SpliceList *by_file = NEW_ARRAY(&test_arena, SpliceList, tree.count);
    for (size_t i = 0; i < json_array_size(results); i++) {
        json_t *fix = json_array_get(json_object_get(json_array_get(results, i), "fixes"), 0);
        bool unsafe = json_is_true(json_object_get(json_object_get(fix, "properties"), "unsafe"));
        json_t *changes = unsafe ? NULL : json_object_get(fix, "artifactChanges");
        for (size_t j = 0; j < json_array_size(changes); j++)
            add_change(tree, json_array_get(changes, j), by_file);
    }
    json_decref(root);
    Tree fixed = {0};
    for (size_t i = 0; i < tree.count; i++) {
        assert_true(splices_sort(&test_arena, &by_file[i]));
        tree_put(&fixed, tree.items[i].path,
                 splices_apply(&test_arena, tree.items[i].content, by_file[i]));
    }
    return fixed;
}
