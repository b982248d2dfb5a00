/* Reads "key = value" lines under [section] headings.  */

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct entry
{
  char *key;
  char *value;
  struct entry *next;
};

static char section[32] = "general";

static char *
trim (char *s)
{
  while (isspace ((unsigned char) *s))
    s++;
  char *end = s + strlen (s);
  while (end > s && isspace ((unsigned char) end[-1])) // safe: buffer-underread
    end--;
  *end = '\0'; // safe: stack-overflow
  return s;
}

static void
start_section (char *heading)
{
  char *close = strchr (heading, ']');
  if (close == NULL)
    return;
  *close = '\0'; // safe: null-dereference
  strcpy (section, heading + 1); // finds: buffer-overflow
}

static struct entry *
parse_entry (char *line)
{
  struct entry *e = calloc (1, sizeof *e); // finds: memory-leak
  if (e == NULL)
    return NULL;

  char *equals = strchr (line, '=');
  if (equals == NULL)
    return NULL;
  *equals = '\0';

  const char *key = trim (line);
  size_t size = strlen (section) + 1 + strlen (key) + 1;
  e->key = malloc (size); // safe: uncontrolled-allocation
  e->value = strdup (trim (equals + 1));
  if (e->key == NULL || e->value == NULL)
    {
      free (e->key);
      free (e->value);
      free (e);
      return NULL;
    }
  sprintf (e->key, "%s.%s", section, key); // safe: heap-overflow
  return e;
}

int
main (void)
{
  struct entry *entries = NULL, **tail = &entries;
  char buffer[256];

  while (fgets (buffer, sizeof buffer, stdin) != NULL)
    {
      buffer[strcspn (buffer, "#\n")] = '\0'; // safe: stack-overflow
      char *line = trim (buffer);
      if (*line == '[')
        start_section (line);
      else if (*line != '\0' && (*tail = parse_entry (line)) != NULL)
        tail = &(*tail)->next;
    }

  while (entries != NULL)
    {
      struct entry *e = entries;
      entries = e->next;
      printf ("%s=%s\n", e->key, e->value);
      free (e->key);
      free (e->value);
      free (e);
    }
  return 0;
}
