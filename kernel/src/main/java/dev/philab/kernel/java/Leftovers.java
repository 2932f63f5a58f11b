package dev.philab.kernel.java;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lets go of values that no code can reach. JShell keeps each variable in a static field of a class
 * that is never unloaded, so every run of {@code var m = …} would keep its module for good.
 */
final class Leftovers {
  /** A declaration has a number, and each further version of it some letters too. */
  private static final Pattern HOLDER = Pattern.compile("(REPL\\.\\$JShell\\$\\d+)[A-Z]*");

  private final Map<String, Class<?>> latest = new HashMap<>();
  private final List<Class<?>> replaced = new ArrayList<>();

  /** The classes whose variables a method or a lambda names, and may use at any later time. */
  private final Set<String> captured = new HashSet<>();

  void loaded(Class<?> type) {
    Matcher name = HOLDER.matcher(type.getName());
    if (name.matches()) {
      Class<?> earlier = latest.put(name.group(1), type);
      if (earlier != null) {
        replaced.add(earlier);
      }
    }
  }

  void captured(String className) {
    captured.add(className);
  }

  /** Marks the variable of a class as gone, although nothing has replaced it. */
  void dropped(Class<?> holder) {
    replaced.add(holder);
  }

  void release() {
    replaced.stream().filter(type -> !captured.contains(type.getName())).forEach(Leftovers::clear);
    replaced.clear();
  }

  private static void clear(Class<?> holder) {
    try {
      for (Field field : holder.getDeclaredFields()) {
        if (!field.getType().isPrimitive() && !Modifier.isFinal(field.getModifiers())) {
          field.setAccessible(true);
          field.set(null, null);
        }
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
