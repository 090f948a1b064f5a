#include "git.h"

#include "bots/draft.h"
#include "coach/include.h"

#include <string.h>

typedef struct {
    const Fetch *fetch;
    Draft *draft;
    GVariantBuilder *files, *paths;
    int noticed;
    GError **error;
} Search;

static git_tree *open_tree(const Fetch *fetch) {
    git_commit *commit;
    git_tree *tree;
    git_tree_entry *entry;
    if (git_commit_lookup(&commit, fetch->repository, &fetch->commit) != 0 ||
        git_commit_tree(&tree, commit) != 0)
        return NULL;
    if (!fetch->subfolder)
        return tree;
    bool found = git_tree_entry_bypath(&entry, tree, fetch->subfolder) == 0 &&
                 git_tree_lookup(&tree, fetch->repository, git_tree_entry_id(entry)) == 0;
    return found ? tree : NULL;
}

static bool add_file(const Search *search, const git_tree_entry *entry, const char *name,
                     GError **error) {
    static const char LFS_POINTER[] = "version https://git-lfs";
    const Fetch *fetch = search->fetch;
    Draft *draft = search->draft;
    git_odb *database;
    git_blob *blob;
    git_object_t type;
    size_t size;
    if (git_tree_entry_filemode(entry) == GIT_FILEMODE_LINK)
        return fail(error, FAILURE_INPUT, "%s is a symlink: commit the file itself", name);
    if (git_repository_odb(&database, fetch->repository) != 0 ||
        git_odb_read_header(&size, &type, database, git_tree_entry_id(entry)) != 0)
        return fail_in_git(error, FAILURE_INPUT, "cannot read a file");
    if (!draft_admit(draft, name, size, error))
        return false;
    if (git_blob_lookup(&blob, fetch->repository, git_tree_entry_id(entry)) != 0)
        return fail_in_git(error, FAILURE_INPUT, "cannot read a file");
    const char *bytes = git_blob_rawcontent(blob);
    size = git_blob_rawsize(blob);
    if (size >= strlen(LFS_POINTER) && memcmp(bytes, LFS_POINTER, strlen(LFS_POINTER)) == 0)
        return fail(error, FAILURE_INPUT,
                    "%s is a Git LFS pointer: take it out of LFS and commit the file itself", name);
    g_autoptr(GBytes) content = g_bytes_new(bytes, size);
    g_variant_builder_add(search->files, "(^ay@ay)", name,
                          g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, content, TRUE));
    return draft_add(draft, name, content, error);
}

/* A callback for git_tree_walk(). Returns 0 to continue, 1 to skip a folder, and -1 to stop. */
static int add_wanted(const char *folder, const git_tree_entry *entry, void *context) {
    Search *search = context;
    g_autofree char *path = g_strconcat(folder, git_tree_entry_name(entry), NULL);
    git_object_t type = git_tree_entry_type(entry);
    if (*folder && !draft_search(search->draft, path, search->error))
        return -1;
    if (draft_wants(search->draft, path, type == GIT_OBJECT_TREE))
        return type != GIT_OBJECT_BLOB || add_file(search, entry, path, search->error) ? 0 : -1;
    if (strlen(path) < PATH_MOST_BYTES && ++search->noticed <= MOST_PATHS_NOTICED)
        g_variant_builder_add(search->paths, "^ay", path);
    return 1;
}

/* Notes paths that might be a misplaced bot.py. The walk is bounded, because a few small trees that
 * refer to each other can expand to billions of paths. */
static int notice_path(const char *folder, const git_tree_entry *entry, void *context) {
    Search *search = context;
    g_autofree char *path = g_strconcat(folder, git_tree_entry_name(entry), NULL);
    if (strcasestr(git_tree_entry_name(entry), "bot") && strlen(path) < PATH_MOST_BYTES)
        g_variant_builder_add(search->paths, "^ay", path);
    return ++search->noticed > MOST_PATHS_NOTICED ? -1 : strlen(path) >= PATH_MOST_BYTES;
}

bool read_bot_files(const Fetch *fetch, GVariantBuilder *files, GVariantBuilder *paths,
                    GError **error) {
    g_auto(Draft) draft = draft_begin("the commit");
    git_tree *tree = open_tree(fetch);
    if (!tree)
        return fail_in_git(error, FAILURE_INPUT, "cannot read the commit's files");
    Search search = {.fetch = fetch,
                     .draft = &draft,
                     .files = files,
                     .paths = paths,
                     .noticed = 0,
                     .error = error};
    for (const char *const *name = MANIFEST_NAMES; *name; name++) {
        const git_tree_entry *entry = git_tree_entry_byname(tree, *name);
        if (entry && git_tree_entry_type(entry) == GIT_OBJECT_BLOB &&
            !add_file(&search, entry, *name, error))
            return false;
    }
    if (git_tree_walk(tree, GIT_TREEWALK_PRE, add_wanted, &search) < 0)
        return *error ? false : fail_in_git(error, FAILURE_INPUT, "cannot read a folder");
    if (!draft_has_bot(&draft))
        git_tree_walk(tree, GIT_TREEWALK_PRE, notice_path, &(Search){.paths = paths});
    return true;
}
