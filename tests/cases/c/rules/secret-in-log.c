#include <stdio.h>
#include <stdlib.h>
#include <syslog.h>
#include <unistd.h>

void note_login(const char *user)
{
    const char *password = getpass("Password: ");
    if (password)
        syslog(LOG_INFO, "login by %s with %s", user, password); // finds: secret-in-log
}

void note_login_by_name(const char *user)
{
    const char *password = getpass("Password: ");
    if (password)
        syslog(LOG_INFO, "login by %s", user); // safe: secret-in-log
}

void note_settings(void)
{
    const char *token = getenv("API_TOKEN");
    if (token)
        syslog(LOG_DEBUG, "token: %s", token); // finds: secret-in-log
}

void note_settings_without_value(void)
{
    const char *token = getenv("API_TOKEN");
    if (token)
        syslog(LOG_DEBUG, "token: %s", "set"); // safe: secret-in-log
}

void report_failure(void)
{
    const char *password = getenv("DB_PASSWORD");
    if (password)
        fprintf(stderr, "cannot connect with %s\n", password); // finds: secret-in-log
}

void report_failure_without_value(void)
{
    const char *password = getenv("DB_PASSWORD");
    if (password)
        fprintf(stderr, "cannot connect with %s\n", "the given password"); // safe: secret-in-log
}
