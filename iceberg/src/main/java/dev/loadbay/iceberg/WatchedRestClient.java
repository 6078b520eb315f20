package dev.loadbay.iceberg;

import dev.loadbay.core.Blocking;
import dev.loadbay.core.Job;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Set;
import org.apache.iceberg.rest.RESTClient;
import org.jspecify.annotations.Nullable;

/** Sends one job's requests to a catalog, and gives them up once the job is overdue. */
record WatchedRestClient(RESTClient client, Job job) implements InvocationHandler {
    /** Each has many overloads. */
    private static final Set<String> REQUESTS = Set.of("head", "get", "post", "postForm", "delete");

    static RESTClient of(RESTClient client, Job job) {
        return (RESTClient) Proxy.newProxyInstance(
                RESTClient.class.getClassLoader(),
                new Class<?>[] {RESTClient.class},
                new WatchedRestClient(client, job));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws IOException {
        Blocking.Call<@Nullable Object> call = () -> {
            try {
                return method.invoke(client, arguments);
            } catch (InvocationTargetException thrown) {
                throw thrown.getCause() instanceof RuntimeException failure
                        ? failure
                        : new IllegalStateException(thrown.getCause());
            } catch (IllegalAccessException impossible) {
                throw new IllegalStateException(impossible);
            }
        };
        Object result = REQUESTS.contains(method.getName()) ? Blocking.untilOverdue(job, call) : call.run();
        return result instanceof RESTClient signedIn ? of(signedIn, job) : result;
    }
}
