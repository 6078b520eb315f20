package dev.loadbay.app.http;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.JWSKeySelector;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.Request;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.id.Subject;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.UserInfoRequest;
import com.nimbusds.openid.connect.sdk.UserInfoResponse;
import com.nimbusds.openid.connect.sdk.UserInfoSuccessResponse;
import com.nimbusds.openid.connect.sdk.claims.ClaimsSet;
import com.nimbusds.openid.connect.sdk.claims.IDTokenClaimsSet;
import com.nimbusds.openid.connect.sdk.claims.UserInfo;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.token.OIDCTokens;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import dev.loadbay.workspace.access.SignIn;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Signs people in through an OpenID Connect provider, by the code flow with PKCE. The server keeps nothing between the two
 * steps: the browser holds the verifier, and the state and the nonce are made from it.
 */
public final class Oidc {
    static final String RETURN_PATH = "/signed-in";
    private static final int TIMEOUT_MILLIS = 10_000;

    /** The browser keeps {@code verifier}, and goes to {@code url}. */
    record OidcStart(String url, String verifier) {}

    /** {@code code} and {@code state} are what the provider sent back. */
    record OidcReturn(String code, String state, String verifier) {}

    /** {@code name} may ask the provider, so it is for a first sign-in only. */
    record Identity(String subject, Supplier<SignIn.Name> name) {}

    private final Issuer issuer;
    private final ClientID client;
    private final @Nullable Secret secret;

    private Oidc(Issuer issuer, ClientID client, @Nullable Secret secret) {
        this.issuer = issuer;
        this.client = client;
        this.secret = secret;
    }

    /** Null if the environment names no provider. */
    public static @Nullable Oidc of(Map<String, String> environment) {
        String issuer = environment.getOrDefault("LOADBAY_OIDC_ISSUER", "");
        String client = environment.getOrDefault("LOADBAY_OIDC_CLIENT_ID", "");
        String secret = environment.getOrDefault("LOADBAY_OIDC_CLIENT_SECRET", "");
        if (issuer.isBlank() != client.isBlank()) {
            throw new Refusal(Code.USAGE, "Set both LOADBAY_OIDC_ISSUER and LOADBAY_OIDC_CLIENT_ID, or neither.");
        }
        return issuer.isBlank()
                ? null
                : new Oidc(new Issuer(issuer), new ClientID(client), secret.isBlank() ? null : new Secret(secret));
    }

    private OIDCProviderMetadata provider() {
        try {
            return OIDCProviderMetadata.resolve(issuer, TIMEOUT_MILLIS, TIMEOUT_MILLIS);
        } catch (GeneralException | IOException failure) {
            throw new Refusal(
                    Code.CONNECTION,
                    "The identity provider " + issuer + " does not answer as one: " + failure.getMessage(),
                    failure);
        }
    }

    private static String derived(String purpose, String verifier) {
        return DigestUtils.sha256Hex(purpose + verifier);
    }

    OidcStart start(String baseUrl) {
        CodeVerifier verifier = new CodeVerifier();
        URI url = new AuthenticationRequest.Builder(
                        ResponseType.CODE,
                        new Scope("openid", "email", "profile"),
                        client,
                        URI.create(baseUrl + RETURN_PATH))
                .endpointURI(provider().getAuthorizationEndpointURI())
                .state(new State(derived("state", verifier.getValue())))
                .nonce(new Nonce(derived("nonce", verifier.getValue())))
                .codeChallenge(verifier, CodeChallengeMethod.S256)
                .build()
                .toURI();
        return new OidcStart(url.toString(), verifier.getValue());
    }

    Identity finish(OidcReturn returned, String baseUrl) {
        if (!returned.state().equals(derived("state", returned.verifier()))) {
            throw refusal("it was started in another window", null);
        }
        OIDCProviderMetadata provider = provider();
        try {
            OIDCTokens tokens = tokens(provider, returned, baseUrl);
            IDTokenClaimsSet claims = new IDTokenValidator(issuer, client, keys(provider), null)
                    .validate(tokens.getIDToken(), new Nonce(derived("nonce", returned.verifier())));
            return new Identity(issuer + " " + claims.getSubject(), () -> name(provider, tokens, claims));
        } catch (BadJOSEException | JOSEException | ParseException | IllegalArgumentException | IOException failure) {
            throw refusal("the provider's answer could not be verified", failure);
        }
    }

    /** Whether an identity's subject is one of this provider's. */
    boolean hasIssued(String subject) {
        return subject.startsWith(issuer + " ");
    }

    /** In the code flow, the standard puts the address and the name into UserInfo. Many providers also put them into the ID token. */
    private SignIn.Name name(OIDCProviderMetadata provider, OIDCTokens tokens, IDTokenClaimsSet token) {
        List<ClaimsSet> sources = verifiedEmail(token).isPresent() || provider.getUserInfoEndpointURI() == null
                ? List.of(token)
                : List.of(token, userInfo(provider, tokens, token.getSubject()));
        return verifiedEmail(sources.getLast())
                .map(email -> new SignIn.Name(email, true))
                .orElseGet(() -> {
                    String name = sources.stream()
                            .map(claims -> claims.getStringClaim("preferred_username"))
                            .filter(Objects::nonNull)
                            .findFirst()
                            .orElse(token.getSubject().getValue());
                    // A name that the provider does not vouch for must not pass for someone's address.
                    return new SignIn.Name(name + " (sso)", false);
                });
    }

    /** Some providers send the flag as text. */
    private static Optional<String> verifiedEmail(ClaimsSet claims) {
        return Optional.ofNullable(claims.getStringClaim("email"))
                .filter(_ -> String.valueOf(claims.getClaim("email_verified")).equals("true"));
    }

    /** Going on without it would give an invited user a second account. */
    private static UserInfo userInfo(OIDCProviderMetadata provider, OIDCTokens tokens, Subject subject) {
        try {
            UserInfoResponse response = UserInfoResponse.parse(
                    send(new UserInfoRequest(provider.getUserInfoEndpointURI(), tokens.getAccessToken())));
            if (!(response instanceof UserInfoSuccessResponse success)) {
                throw refusal("the provider's UserInfo endpoint refused to say who you are", null);
            }
            UserInfo info = success.getUserInfo();
            if (info == null) {
                DefaultJWTProcessor<SecurityContext> signed = new DefaultJWTProcessor<>();
                signed.setJWSKeySelector(keys(provider));
                info = new UserInfo(signed.process(success.getUserInfoJWT(), null));
            }
            if (!subject.equals(info.getSubject())) {
                throw refusal("the provider's UserInfo is about someone else", null);
            }
            return info;
        } catch (BadJOSEException | JOSEException | ParseException | IllegalArgumentException | IOException failure) {
            throw refusal("the provider's UserInfo could not be read", failure);
        }
    }

    private static HTTPResponse send(Request request) throws IOException {
        HTTPRequest http = request.toHTTPRequest();
        http.setConnectTimeout(TIMEOUT_MILLIS);
        http.setReadTimeout(TIMEOUT_MILLIS);
        return http.send();
    }

    private OIDCTokens tokens(OIDCProviderMetadata provider, OidcReturn returned, String baseUrl)
            throws IOException, ParseException {
        AuthorizationCodeGrant grant = new AuthorizationCodeGrant(
                new AuthorizationCode(returned.code()),
                URI.create(baseUrl + RETURN_PATH),
                new CodeVerifier(returned.verifier()));
        URI endpoint = provider.getTokenEndpointURI();
        TokenRequest request = (secret == null
                        ? new TokenRequest.Builder(endpoint, client, grant)
                        : new TokenRequest.Builder(endpoint, new ClientSecretBasic(client, secret), grant))
                .build();
        if (OIDCTokenResponseParser.parse(send(request)) instanceof OIDCTokenResponse tokens
                && tokens.getOIDCTokens().getIDToken() != null) {
            return tokens.getOIDCTokens();
        }
        throw refusal("the provider refused it", null);
    }

    private static JWSKeySelector<SecurityContext> keys(OIDCProviderMetadata provider) throws IOException {
        JWKSource<SecurityContext> keys = JWKSourceBuilder.create(
                        provider.getJWKSetURI().toURL(), new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS))
                .cache(false)
                .refreshAheadCache(false)
                .rateLimited(false)
                .build();
        return new JWSVerificationKeySelector<>(JWSAlgorithm.Family.SIGNATURE, keys);
    }

    private static Refusal refusal(String reason, @Nullable Throwable cause) {
        return new Refusal(Code.FORBIDDEN, "The sign-in did not work: " + reason + ". Try again.", cause);
    }
}
