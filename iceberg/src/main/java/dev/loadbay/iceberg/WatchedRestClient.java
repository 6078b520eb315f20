package dev.loadbay.iceberg;

import dev.loadbay.core.Blocking;
import dev.loadbay.core.Job;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationHandler;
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
        // Method.invoke may be a native call, under which a virtual thread keeps its carrier. With all carriers kept,
        // no reply is read.
        Blocking.Call<@Nullable Object> call = () -> {
            try {
                return MethodHandles.publicLookup()
                        .unreflect(method)
                        .asFixedArity()
                        .bindTo(client)
                        .invokeWithArguments(arguments);
            } catch (IOException | RuntimeException | Error failure) {
                throw failure;
            } catch (Throwable other) {
                throw new IllegalStateException(other);
            }
        };

        Object result = REQUESTS.contains(method.getName()) ? Blocking.untilOverdue(job, call) : call.run();
        return result instanceof RESTClient signedIn ? of(signedIn, job) : result;
    }
}
