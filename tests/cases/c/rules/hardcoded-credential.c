#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct login {
    const char *user;
    const char *password;
};

void fill_login(struct login *login)
{
    login->user = "reports";
    login->password = "v8Kq2LmZ4xTn7Rw"; // finds: hardcoded-credential
}

void fill_login_from_environment(struct login *login)
{
    login->user = "reports";
    login->password = getenv("REPORTS_PASSWORD"); // safe: hardcoded-credential
}

int is_admin(const char *password)
{
    return strcmp(password, "Gx4tPz9wQ2mB") == 0; // finds: hardcoded-credential
}

int is_admin_by_setting(const char *password)
{
    const char *expected = getenv("ADMIN_PASSWORD");
    return expected && strcmp(password, expected) == 0; // safe: hardcoded-credential
}

void send_key(FILE *server)
{
    const char *api_key = "d41f7c09b3e85a62c7f0194be6a3d258"; // finds: hardcoded-credential
    if (api_key)
        fputs(api_key, server);
}

void send_key_from_environment(FILE *server)
{
    const char *api_key = getenv("API_KEY"); // safe: hardcoded-credential
    if (api_key)
        fputs(api_key, server);
}

void ask(void)
{
    const char *password_prompt = "Enter your password: "; // safe: hardcoded-credential
    fputs(password_prompt, stdout);
}
