#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int forget_author(sqlite3 *db)
{
    char query[256];
    const char *author = getenv("AUTHOR");
    if (!author)
        return -1;
    snprintf(query, sizeof query, "DELETE FROM books WHERE author = '%s'", author);
    return sqlite3_exec(db, query, NULL, NULL, NULL); // finds: sql-injection
}

int forget_author_quoted(sqlite3 *db)
{
    char query[256];
    const char *author = getenv("AUTHOR");
    if (!author)
        return -1;
    sqlite3_snprintf(sizeof query, query, "DELETE FROM books WHERE author = '%q'", author);
    return sqlite3_exec(db, query, NULL, NULL, NULL); // safe: sql-injection
}

void find_title(sqlite3 *db)
{
    char title[64];
    char query[160] = "SELECT id FROM books WHERE title = '";
    sqlite3_stmt *statement;
    if (!fgets(title, sizeof title, stdin))
        return;
    strcat(query, title);
    strcat(query, "'");
    if (sqlite3_prepare_v2(db, query, -1, &statement, NULL) != SQLITE_OK) // finds: sql-injection
        return;
    sqlite3_step(statement);
    sqlite3_finalize(statement);
}

void find_title_bound(sqlite3 *db)
{
    char title[64];
    char query[160] = "SELECT id FROM books WHERE title = ?";
    sqlite3_stmt *statement;
    if (!fgets(title, sizeof title, stdin))
        return;
    if (sqlite3_prepare_v2(db, query, -1, &statement, NULL) != SQLITE_OK) // safe: sql-injection
        return;
    sqlite3_bind_text(statement, 1, title, -1, SQLITE_TRANSIENT);
    sqlite3_step(statement);
    sqlite3_finalize(statement);
}

void lend(sqlite3 *db)
{
    char id[16];
    if (!fgets(id, sizeof id, stdin))
        return;
    char *query = sqlite3_mprintf("UPDATE books SET lent = 1 WHERE id = %s", id);
    if (!query)
        return;
    sqlite3_exec(db, query, NULL, NULL, NULL); // finds: sql-injection
    sqlite3_free(query);
}

void lend_by_number(sqlite3 *db)
{
    char id[16];
    if (!fgets(id, sizeof id, stdin))
        return;
    char *query = sqlite3_mprintf("UPDATE books SET lent = 1 WHERE id = %d", atoi(id));
    if (!query)
        return;
    sqlite3_exec(db, query, NULL, NULL, NULL); // safe: sql-injection
    sqlite3_free(query);
}
