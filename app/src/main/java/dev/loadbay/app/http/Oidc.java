package dev.loadbay.app.http;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jwt.JWT;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.claims.IDTokenClaimsSet;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import dev.loadbay.core.Code;
import dev.loadbay.core.Refusal;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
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

    record Identity(String subject, String name, boolean isVerifiedEmail) {}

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
            IDTokenClaimsSet claims = validator(provider)
                    .validate(idToken(provider, returned, baseUrl), new Nonce(derived("nonce", returned.verifier())));
            String subject = claims.getSubject().getValue();
            String email = Boolean.TRUE.equals(claims.getBooleanClaim("email_verified"))
                    ? claims.getStringClaim("email")
                    : null;
            // A name that the provider does not vouch for must not pass for someone's address.
            String name = email != null
                    ? email
                    : requireNonNullElse(claims.getStringClaim("preferred_username"), subject) + " (sso)";
            return new Identity(issuer + " " + subject, name, email != null);
        } catch (BadJOSEException | JOSEException | ParseException | IllegalArgumentException | IOException failure) {
            throw refusal("the provider's answer could not be verified", failure);
        }
    }

    private JWT idToken(OIDCProviderMetadata provider, OidcReturn returned, String baseUrl)
            throws IOException, ParseException {
        AuthorizationCodeGrant grant = new AuthorizationCodeGrant(
                new AuthorizationCode(returned.code()),
                URI.create(baseUrl + RETURN_PATH),
                new CodeVerifier(returned.verifier()));
        URI endpoint = provider.getTokenEndpointURI();
        HTTPRequest request = (secret == null
                        ? new TokenRequest.Builder(endpoint, client, grant)
                        : new TokenRequest.Builder(endpoint, new ClientSecretBasic(client, secret), grant))
                .build()
                .toHTTPRequest();
        request.setConnectTimeout(TIMEOUT_MILLIS);
        request.setReadTimeout(TIMEOUT_MILLIS);
        if (OIDCTokenResponseParser.parse(request.send()) instanceof OIDCTokenResponse tokens
                && tokens.getOIDCTokens().getIDToken() != null) {
            return tokens.getOIDCTokens().getIDToken();
        }
        throw refusal("the provider refused it", null);
    }

    private IDTokenValidator validator(OIDCProviderMetadata provider) throws IOException {
        JWKSource<SecurityContext> keys = JWKSourceBuilder.create(
                        provider.getJWKSetURI().toURL(), new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS))
                .cache(false)
                .refreshAheadCache(false)
                .rateLimited(false)
                .build();
        return new IDTokenValidator(
                issuer, client, new JWSVerificationKeySelector<>(JWSAlgorithm.Family.SIGNATURE, keys), null);
    }

    private static Refusal refusal(String reason, @Nullable Throwable cause) {
        return new Refusal(Code.FORBIDDEN, "The sign-in did not work: " + reason + ". Try again.", cause);
    }
}
