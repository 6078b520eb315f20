package dev.loadbay.app;

import dev.loadbay.core.load.Destination;
import dev.loadbay.core.load.Load;
import dev.loadbay.workspace.Adapters;
import dev.loadbay.workspace.Scheme;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Set;

/** Does something once, just before or after Loadbay calls a method of a connector, a destination or a load. */
final class Interception {
    /** Ends a command as a kill would: nothing catches it, so the state hears no more of the work. */
    static final class Killed extends Error {}

    private static final Set<Class<?>> WATCHED = Set.of(Destination.class, Load.class);

    private final String method;
    private final boolean isAfter;
    private final Runnable action;
    private boolean hasRun;

    Interception(String method, boolean isAfter, Runnable action) {
        this.method = method;
        this.isAfter = isAfter;
        this.action = action;
    }

    /** Runs a command of the test, which is killed just before or after that method, if it gets that far. */
    static void kill(CommandLineTest test, String method, boolean isAfter, Runnable command) {
        try {
            new Interception(method, isAfter, () -> {
                        throw new Killed();
                    })
                    .during(test, command);
        } catch (Killed _) {
            // As intended.
        }
    }

    void during(CommandLineTest test, Runnable command) {
        Adapters usual = test.adapters;
        List<Scheme> schemes = usual.schemes().stream()
                .map(scheme -> new Scheme(
                        scheme.name(),
                        scheme.label(),
                        scheme.port(),
                        (url, password, home) -> (Destination.Connector) watch(
                                Destination.Connector.class, scheme.reach().connector(url, password, home))))
                .toList();
        test.adapters = new Adapters(usual.inputs(), usual.outputs(), schemes, usual.warehouse());
        try {
            command.run();
        } finally {
            test.adapters = usual;
        }
    }

    private Object watch(Class<?> type, Object real) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (_, called, arguments) -> {
            actIf(called.getName().equals(method) && !isAfter);
            try {
                Object result = called.invoke(real, arguments);
                actIf(called.getName().equals(method) && isAfter);
                return WATCHED.contains(called.getReturnType()) ? watch(called.getReturnType(), result) : result;
            } catch (InvocationTargetException failure) {
                throw failure.getCause();
            }
        });
    }

    private void actIf(boolean isDue) {
        if (isDue && !hasRun) {
            hasRun = true;
            action.run();
        }
    }
}
