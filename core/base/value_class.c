/* Numbers the classes, so that a Value has room for one and still fits in two registers. Only the core has classes, so
 * there are a few dozen. */
#include "base/text.h"
#include "base/value.h"

#include <pthread.h>
#include <stdatomic.h>

enum { MAX_CLASSES = 1024, CLASS_NAME_SIZE = 32 };

/* Versions are built on two threads. A name is written before `count` takes it in, and never changes. */
static char names[MAX_CLASSES][CLASS_NAME_SIZE];
static _Atomic uint16_t count = 1;
static pthread_mutex_t adding = PTHREAD_MUTEX_INITIALIZER;

static uint16_t find(const char *name)
{
    uint16_t number = 1, known = count;
    while (number < known && !text_equal(names[number], name))
        number++;
    return number < known ? number : 0;
}

uint16_t class_number(const char *name)
{
    uint16_t number = name ? find(name) : 0;
    if (number || !name)
        return number;
    pthread_mutex_lock(&adding);
    number = find(name);
    if (!number) {
        ASSERT(count < MAX_CLASSES);
        TEXT_STORE(names[count], name);
        number = count++;
    }
    pthread_mutex_unlock(&adding);
    return number;
}

const char *value_class(Value value)
{
    return value.class_number ? names[value.class_number] : NULL;
}

bool value_is(Value value, const char *class_name)
{
    return text_equal(value_class(value), class_name);
}
