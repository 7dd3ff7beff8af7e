#include "os/posix/attributes.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/posix/c_path.h"

enum { MODE_BITS = 07777 };

#ifdef __APPLE__
#include <copyfile.h>
#include <fcntl.h>

static bool copy_extended(Str model, int file, Error *error) {
    int source = open(C_PATH(model), O_RDONLY | O_CLOEXEC);
    bool ok = (source >= 0 && fcopyfile(source, file, NULL, COPYFILE_ACL | COPYFILE_XATTR) == 0) ||
              error_from_errno(error, "keep the extended attributes of", model);
    if (source >= 0)
        close(source);
    return ok;
}
#else
#include <sys/xattr.h>

#define ACL "system.posix_acl_access"

/* Linux has no longer value, and no longer list of names. */
enum { LONGEST = 64 * 1024 };

/* `buffers` has room for two values. */
static bool copy_one(const char *model, int file, const char *name, char *buffers) {
    ssize_t size = lgetxattr(model, name, buffers, LONGEST);
    if (size < 0)
        return false;
    /* To set a security label may be forbidden even where it would change nothing. */
    return (fgetxattr(file, name, buffers + LONGEST, LONGEST) == size &&
            memcmp(buffers, buffers + LONGEST, (size_t)size) == 0) ||
           fsetxattr(file, name, buffers, (size_t)size, 0) == 0;
}

static bool copy_listed(Arena *scratch, const char *model, int file) {
    char *list = arena_alloc(scratch, LONGEST);
    char *buffers = arena_alloc(scratch, (size_t)2 * LONGEST);
    ssize_t size = llistxattr(model, list, LONGEST);
    if (size < 0)
        return false;
    bool has_acl = false;
    for (Str names = {list, (size_t)size}; names.len;) {
        Str name = str_cut(&names, '\0');
        /* These vouch for the old text, and the kernel makes its own. */
        bool is_checksum = str_among(name, "security.ima|security.evm");
        if (str_is(name, ACL))
            has_acl = true;
        else if (!is_checksum && !copy_one(model, file, str_c(scratch, name), buffers))
            return false;
    }
    /* The ACL is last, because it may take away the right to set the others. */
    return !has_acl || copy_one(model, file, ACL, buffers);
}

static bool copy_extended(Str model, int file, Error *error) {
    /* The folder's default ACL has given the new file one. */
    if (fgetxattr(file, ACL, NULL, 0) > 0 && fremovexattr(file, ACL) != 0)
        return error_from_errno(error, "keep the folder's ACL off", model);
    const char *path = C_PATH(model);
    ssize_t size = llistxattr(path, NULL, 0);
    if (size == 0 || (size < 0 && errno == ENOTSUP))
        return true;
    Arena scratch = {0};
    bool ok = copy_listed(&scratch, path, file) ||
              error_from_errno(error, "keep the extended attributes and ACL of", model);
    arena_free(&scratch);
    return ok;
}
#endif

/* The mode comes last, because a new owner or ACL changes it. */
bool attributes_copy(Str model, int file, Error *error) {
    struct stat wanted;
    struct stat own;
    if (lstat(C_PATH(model), &wanted) != 0 || fstat(file, &own) != 0 ||
        ((own.st_uid != wanted.st_uid || own.st_gid != wanted.st_gid) &&
         fchown(file, wanted.st_uid, wanted.st_gid) != 0))
        return error_from_errno(error, "keep the owner of", model);
    if (!copy_extended(model, file, error))
        return false;
    return (fstat(file, &own) == 0 &&
            (own.st_mode == wanted.st_mode || fchmod(file, wanted.st_mode & MODE_BITS) == 0)) ||
           error_from_errno(error, "keep the mode of", model);
}
