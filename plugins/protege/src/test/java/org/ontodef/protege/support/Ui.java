package org.ontodef.protege.support;

import java.awt.Component;
import java.awt.Container;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.swing.SwingUtilities;
import org.awaitility.Awaitility;

/** Reaches Swing's thread from a test. */
public final class Ui {
  private Ui() {}

  public static <T> T get(Supplier<T> question) {
    return CompletableFuture.supplyAsync(question, SwingUtilities::invokeLater).join();
  }

  public static void run(Runnable action) {
    CompletableFuture.runAsync(action, SwingUtilities::invokeLater).join();
  }

  /** The time limit is only there to end a failing test. */
  public static void await(String what, Supplier<Boolean> condition) {
    Callable<Boolean> holds = () -> get(condition);
    Awaitility.await(what)
        .pollInterval(Duration.ofMillis(25))
        .atMost(Duration.ofMinutes(2))
        .until(holds);
  }

  /** The component and all that is in it. */
  public static Stream<Component> within(Component root) {
    Component[] children =
        root instanceof Container ? ((Container) root).getComponents() : new Component[0];
    return Stream.concat(Stream.of(root), Arrays.stream(children).flatMap(Ui::within));
  }
}
