/* Extended attributes and ACLs. Skipped where the scratch folder's file system has none. */
#include <endian.h>
#include <errno.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <sys/xattr.h>

#include "writer/faults.h"
#include "writer/moves.h"

#define ACCESS_ACL "system.posix_acl_access"
#define DEFAULT_ACL "system.posix_acl_default"

enum { LONGEST_VALUE = 256 };

static int set_up(void **state) {
    Fixture fixture = moves_new();
    *state = arena_copy(&test_arena, &fixture, sizeof fixture);
    return 0;
}

static int tear_down(void **state) {
    fault_imitate(FILE_SYSTEM_FULL);
    scratch_remove(((const Fixture *)*state)->root);
    return 0;
}

/* Only the owner and `user` may read. The mask shows as the mode's group bits. */
static Str acl_for(uint32_t user) {
    const uint32_t nobody = (uint32_t)ACL_UNDEFINED_ID;
    const struct {
        struct posix_acl_xattr_header header;
        struct posix_acl_xattr_entry entries[5];
    } acl = {{htole32(POSIX_ACL_XATTR_VERSION)},
             {{htole16(ACL_USER_OBJ), htole16(ACL_READ | ACL_WRITE | ACL_EXECUTE), nobody},
              {htole16(ACL_USER), htole16(ACL_READ), htole32(user)},
              {htole16(ACL_GROUP_OBJ), 0, nobody},
              {htole16(ACL_MASK), htole16(ACL_READ), nobody},
              {htole16(ACL_OTHER), 0, nobody}}};
    return str_copy(&test_arena, (Str){(const char *)&acl, sizeof acl});
}

static void set(Str root, Str path, const char *name, Str value) {
    if (setxattr(IN(root, path), name, str_chars(value), value.len, 0) == 0)
        return;
    assert_int_equal(errno, ENOTSUP);
    skip();
}

static Str get(Str root, Str path, const char *name) {
    char value[LONGEST_VALUE];
    ssize_t size = getxattr(IN(root, path), name, value, sizeof value);
    return size < 0 ? STR("(none)") : str_copy(&test_arena, (Str){value, (size_t)size});
}

static void decorate(Str root, Str path) {
    set(root, path, ACCESS_ACL, acl_for(1234));
    set(root, path, "user.origin", STR("a\0b"));
    set(root, path, "user.empty", STR(""));
}

static void assert_decorated(Str root, Str path) {
    assert_true(str_equal(get(root, path, ACCESS_ACL), acl_for(1234)));
    assert_true(str_equal(get(root, path, "user.origin"), STR("a\0b")));
    assert_text(get(root, path, "user.empty"), "");
    assert_int_equal(status_of(root, path).st_mode & ACCESSPERMS, 0740);
}

/* Without hard links, undoing puts back a copy, which must have them too. */
static void they_are_kept_or_the_write_fails(void **state) {
    const Fixture *fixture = *state;
    Str root = fixture->root;
    fault_imitate(FILE_SYSTEM_LIKE_FAT);
    size_t refusals = 0;
    bool happened = true;
    for (size_t n = 1; happened; n++) {
        moves_reset(fixture);
        decorate(root, SCRIPT);
        decorate(root, RENAMED_FROM);
        set(root, STR("adr"), DEFAULT_ACL, acl_for(5678));
        FileChangeList changes = moves_changes(root);
        fault_arm(FAULT_ERROR, n, 0);
        Str error = apply_changes(root, changes);
        happened = fault_disarm();
        refusals += str_contains(error, STR("ACL"));
        assert_decorated(root, SCRIPT);
        assert_decorated(root, error.len ? RENAMED_FROM : RENAMED_TO);
    }
    assert_true(refusals > 0);
}

static void a_default_acl_reaches_only_new_files(void **state) {
    const Fixture *fixture = *state;
    Str root = fixture->root;
    mode_t mode = status_of(root, SCRIPT).st_mode;
    const Str folders[] = {STR("tools"), STR("adr"), STR("docs/empty")};
    EACH_IN (const Str, folder, folders)
        set(root, *folder, DEFAULT_ACL, acl_for(5678));
    assert_text(apply_changes(root, moves_changes(root)), "");
    assert_text(get(root, SCRIPT, ACCESS_ACL), "(none)");
    assert_text(get(root, RENAMED_TO, ACCESS_ACL), "(none)");
    assert_int_equal(status_of(root, SCRIPT).st_mode, mode);
    assert_int_equal(get(root, CREATED, ACCESS_ACL).len, acl_for(5678).len);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(they_are_kept_or_the_write_fails),
        TEST(a_default_acl_reaches_only_new_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
